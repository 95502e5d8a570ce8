# What Windows reads from a program's file: its icon, its version and its manifest.
rsvg_convert = find_program('rsvg-convert')
pictures = []
foreach size : ['16', '24', '32', '48', '256']
  pictures += custom_target(
    input: '../icons' / app_id + '.svg',
    output: 'icon-' + size + '.png',
    command: [rsvg_convert, '--width', size, '--height', size, '--output', '@OUTPUT@', '@INPUT@'],
  )
endforeach

# The largest picture stays a PNG, as a bitmap would add 260 kB to each program.
windows_icon = custom_target(
  input: pictures,
  output: 'lifebridge.ico',
  command: [find_program('icotool'), '--create', '--output', '@OUTPUT@', '@INPUT0@', '@INPUT1@', '@INPUT2@', '@INPUT3@', '--raw', '@INPUT4@'],
)

windows_resources = import('windows').compile_resources(
  configure_file(
    input: 'lifebridge.rc.in',
    output: '@BASENAME@',
    configuration: {'VERSION': meson.project_version(), 'NUMBERS': meson.project_version().replace('.', ',') + ',0'},
  ),
  depends: windows_icon,
  depend_files: 'lifebridge.manifest',
  include_directories: include_directories('.'),
)
