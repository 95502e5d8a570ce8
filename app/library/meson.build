sources = files(
  'all-states.c',
  'fit.c',
  'library.c',
  'prepare.c',
  'send.c',
)
# Without 'export', the functions are marked as hidden, of which GCC warns on Windows.
sources += gnome.compile_resources(
  'library-resources',
  '../../data/library.gresource.xml',
  source_dir: '../../data',
  c_name: 'lb_library',
  extra_args: '--manual-register',
  export: true,
)

needs = [lib['world']]
lib += {
  'library': declare_dependency(
    link_with: static_library('lb-library', sources, dependencies: needs),
    dependencies: needs,
  ),
}
