project(
  'lifebridge',
  'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
# Picks one file of each pair NAME-linux.c and NAME-windows.c.
system = host_machine.system() == 'windows' ? 'windows' : 'linux'

app_id = 'org.lifebridge.Lifebridge'
pkgdatadir = get_option('datadir') / 'lifebridge'

strict_warnings = [
  '-Wno-unused-parameter',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wformat=2',
  '-Wundef',
  '-Wvla',
  '-Wpointer-arith',
  '-Wwrite-strings',
]
add_project_arguments(
  strict_warnings,
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="lifebridge"',
  '-DG_LOG_DOMAIN="Lifebridge"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  language: 'c',
)

config = configuration_data()
config.set_quoted('LB_APP_ID', app_id)
config.set_quoted('LB_VERSION', meson.project_version())
config.set_quoted('LB_BINDIR', get_option('prefix') / get_option('bindir'))
config.set_quoted('LB_DATADIR', get_option('prefix') / get_option('datadir'))
config.set_quoted('LB_LOCALEDIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)

includes = declare_dependency(include_directories: include_directories('.', 'app'))
libm = cc.find_library('m')
glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio = dependency(system == 'linux' ? 'gio-unix-2.0' : 'gio-windows-2.0', version: '>= 2.74', include_type: 'system')
icu = [dependency('icu-uc', include_type: 'system'), dependency('icu-i18n', include_type: 'system')]
json = dependency('json-glib-1.0', include_type: 'system')
cairo = dependency('pangocairo', include_type: 'system')
png = dependency('libpng', include_type: 'system')
gif = cc.find_library('gif', has_headers: 'gif_lib.h')
serialport = dependency('libserialport', version: '>= 0.1.1', include_type: 'system')
gtk = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
simavr = dependency('simavr', version: '>= 1.6', include_type: 'system', required: false)
avr_gcc = find_program('avr-gcc', required: false)
have_firmware = avr_gcc.found()
have_simulator = have_firmware and simavr.found()

# Each folder adds the images it has sources for: name -> { 'sources', 'flash', 'ram' }, and
# optionally 'install', 'chip', 'flags' and 'link_flags'.
firmware = {}
# Each folder's libraries, by name.
lib = {}

subdir('protocol')
subdir('support')
subdir('wiring')
subdir('firmware-bridge')
subdir('installation')
subdir('data')
subdir('app/life')
subdir('app/formats')
subdir('app/device')
subdir('app/timeline')
subdir('app/render')
subdir('app/mapping')
subdir('app/world')
subdir('app/library')
subdir('app/doctor')
subdir('app/recording')
subdir('app/exhibition')
subdir('app/lessons')
subdir('app/worksheet')
subdir('app/challenge')
features = [lib['mapping'], lib['doctor'], lib['recording'], lib['exhibition'], lib['lessons'], lib['worksheet'], lib['challenge']]
subdir('app/cli')
subdir('app/ui')

# Programs and images land at the top of the build folder, where they find one another.
programs = [
  executable('lifebridge', 'app/ui/main.c', windows_resources, dependencies: lib['ui'], win_subsystem: 'windows', install: true),
  executable('lifebridge-cli', 'app/cli/main.c', windows_resources, dependencies: lib['cli'], install: true),
]
if have_simulator
  # On Windows a console program would open a console beside the window that starts it.
  programs += executable('lifebridge-sim', 'installation/simulator/main.c', windows_resources,
    dependencies: simulator_dep, win_subsystem: 'windows', install: true)
endif

if have_firmware
  avr_flags = [
    '-std=gnu11',
    '-Os',
    '-flto',
    '-fshort-enums',
    '-Wall',
    '-Wextra',
    strict_warnings,
    get_option('werror') ? ['-Werror'] : [],
  ]
  avr_compile = generator(
    avr_gcc,
    arguments: [avr_flags, '-I' + meson.project_source_root(), '-MMD', '-MF', '@DEPFILE@', '@EXTRA_ARGS@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
    output: '@BASENAME@.o',
    depfile: '@BASENAME@.d',
  )
  make_hex = find_program('build-aux/make-hex')
  foreach name, image : firmware
    chip = image.get('chip', ['-mmcu=atmega328p', '-DF_CPU=16000000UL'])
    elf = custom_target(
      input: avr_compile.process(image['sources'] + (image.get('install', true) ? files('installation/mark.c') : []), extra_args: chip + image.get('flags', [])),
      output: name + '.elf',
      command: [avr_gcc, avr_flags, chip, image.get('link_flags', []), '@INPUT@', '-o', '@OUTPUT@'],
      build_by_default: true,
      install: image.get('install', true),
      install_dir: pkgdatadir / 'firmware',
      install_mode: 'rw-r--r--',
    )
    programs += custom_target(
      input: elf,
      output: name + '.hex',
      command: [make_hex, '@INPUT@', '@OUTPUT@', image['flash'].to_string(), image['ram'].to_string()],
      build_by_default: true,
      install: image.get('install', true),
      install_dir: pkgdatadir / 'firmware',
    )
  endforeach
endif

alias_target('programs', programs, compiled_schemas, translations, udev_rule)

subdir('tests')

summary(
  {
    'Firmware': have_firmware ? 'yes' : 'left out: needs avr-gcc and avr-libc',
    'Simulator': have_simulator ? 'yes' : 'left out: needs the firmware and simavr',
  },
)
