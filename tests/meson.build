test_env = environment(
  {
    'LIFEBRIDGE_BUILD_DIR': meson.project_build_root(),
    'G_TEST_SRCDIR': meson.project_source_root(),
    'G_TEST_BUILDDIR': meson.project_build_root(),
    'G_DEBUG': 'gc-friendly',
    'G_SLICE': 'always-malloc',
    'GSETTINGS_BACKEND': 'memory',
    'GIO_USE_VFS': 'local',
    'LC_ALL': 'C.UTF-8',
    'LANGUAGE': '',
  },
)

# Without a console, GLib takes the encoding of its output from this.
if system == 'windows'
  test_env.set('LANG', 'C.UTF-8')
endif

test_support = declare_dependency(
  link_with: static_library(
    'lb-test-support',
    files(
      'support/cells.c',
      'support/fields.c',
      'support/linked.c',
      'support/random-layout.c',
      'support/rig.c',
      'support/system-' + system + '.c',
      'support/testing.c',
    ),
    dependencies: features,
  ),
  dependencies: features,
)

# Tests with a priority start first: 10 is for those that mostly wait, and 20 for those that need
# a free core, so that they run beside the waiting ones. 1 keeps a long test from being the last.

# These go first, as they define what others use: a running command, a display, a bridge's bench,
# and a USB bus.
if system == 'linux'
  subdir('cli')
  subdir('display')
  subdir('bridge')
else
  # Every test that uses one of these drops out.
  bridge_tests = disabler()
  ui_test_support = disabler()
  ui_test_needs = disabler()
  with_display = disabler()
endif
subdir('device')

subdir('doctor')
subdir('exhibition')
subdir('formats')
subdir('lessons')
subdir('challenge') # uses what 'lessons' defines
subdir('library')
subdir('life')
subdir('mapping')
subdir('recording')
subdir('render')
subdir('timeline')
subdir('wiring')
subdir('worksheet')
subdir('world')

if system == 'windows'
  left_out = 'the tests of the window, the commands, the firmware, the boards and the packages need X11, signals, pseudo-terminals or Debian\'s tools'
  test('linux-only', find_program('echo'), args: '1..0 # SKIP ' + left_out, protocol: 'tap')
  subdir_done()
endif

subdir('boards')
subdir('bus')
subdir('canvas')
subdir('circuits')
subdir('compatibility')
subdir('desktop')
subdir('firmware')
subdir('fuzz')
subdir('installation')
subdir('layers')
subdir('packaging')
subdir('translations')
subdir('window')
