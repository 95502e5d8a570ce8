schemas = files(
  'org.lifebridge.Lifebridge.exhibition.gschema.xml',
  'org.lifebridge.Lifebridge.gschema.xml',
)
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schemas)
install_data(schemas, install_dir: get_option('datadir') / 'glib-2.0/schemas')

icons = get_option('datadir') / 'icons/hicolor'
install_data('icons' / app_id + '.svg', install_dir: icons / 'scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: icons / 'symbolic/apps')

docdir = get_option('datadir') / 'doc/lifebridge'
install_subdir('../docs', strip_directory: true, install_dir: docdir)

subdir('po')

# Each is empty on the other system.
udev_rule = []
windows_resources = []
if system == 'windows'
  subdir('windows')
else
  subdir('completion')
  subdir('desktop')
  subdir('examples')
  subdir('man')
  subdir('systemd')
  subdir('udev')
endif

gnome.post_install(glib_compile_schemas: true)
