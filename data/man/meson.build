# The man pages are short, and point to the manual.
man_pages = []
foreach name : ['lifebridge', 'lifebridge-cli', 'lifebridge-sim']
  man_pages += configure_file(
    input: name + '.1.in',
    output: '@BASENAME@',
    configuration: {'VERSION': meson.project_version(), 'DOCDIR': get_option('prefix') / docdir},
  )
endforeach
install_man(man_pages)
