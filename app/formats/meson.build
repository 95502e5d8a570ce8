sources = files(
  'apgcode.c',
  'collection.c',
  'files.c',
  'formats.c',
  'golly-' + system + '.c',
  'life105.c',
  'life106.c',
  'macrocell.c',
  'mcell.c',
  'picture.c',
  'plaintext.c',
  'png.c',
  'reader.c',
  'rle.c',
  'runs.c',
  'shared-world-file.c',
  'sheet.c',
  'stored.c',
  'unpack.c',
  'world-file.c',
  'writer.c',
)

needs = [png, lib['life'], lib['support']]
lib += {
  'formats': declare_dependency(
    link_with: static_library('lb-formats', sources, dependencies: needs),
    dependencies: needs,
  ),
}
