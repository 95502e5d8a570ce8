sources = files(
  'count.c',
  'decode.c',
  'files-' + system + '.c',
  'image.c',
  'key-lines.c',
  'key-values.c',
  'load.c',
  'paths-' + system + '.c',
  'paths.c',
  'save.c',
  'spelling.c',
  'text.c',
  'tile-image.c',
)

needs = [glib, gio, icu, lib['protocol']]
lib += {
  'support': declare_dependency(
    link_with: static_library('lb-support', sources, dependencies: needs),
    dependencies: needs,
  ),
}
