foreach name : ['image', 'known-faults'] + (have_simulator ? ['child'] : [])
  exe = executable('test-' + name, 'test-' + name + '.c', dependencies: test_support)
  test(name, exe, depends: programs, env: test_env, protocol: 'tap', suite: 'device', priority: 10, timeout: 120)
endforeach

if system == 'windows'
  exe = executable('test-ports', 'test-ports-windows.c', dependencies: test_support)
  test('ports', exe, env: test_env, protocol: 'tap', suite: 'device', is_parallel: false, timeout: 120)
  test('usb-bus', find_program('echo'), args: '1..0 # SKIP the device tests on a simulated USB bus need umockdev', protocol: 'tap', suite: 'device')
  subdir_done()
endif

if have_simulator
  exe = executable('test-signals', 'test-signals.c', dependencies: test_support)
  test('signals', exe, depends: programs, env: test_env, protocol: 'tap', suite: 'device', timeout: 120)
endif

umockdev = dependency('umockdev-1.0', include_type: 'system', required: false)
if not umockdev.found()
  test('ports', find_program('echo'), args: '1..0 # SKIP needs umockdev', protocol: 'tap', suite: 'device')
  subdir_done()
endif

with_bed = find_program('with-bed')
# It is preloaded into avrdude and the shell too, which have no sanitizer's runtime.
modem_lines = shared_module('modem-lines', 'modem-lines-linux.c', override_options: ['b_sanitize=none', 'b_coverage=false'])
bed = declare_dependency(
  link_with: static_library('lb-bed', 'bed-linux.c', 'board-linux.c', 'bootloader.c', 'nano.c', dependencies: [test_support, umockdev]),
  dependencies: [test_support, umockdev],
)

foreach name : ['transport', 'ports']
  exe = executable('test-' + name, 'test-' + name + '.c', dependencies: bed)
  test(name, with_bed, args: [modem_lines, exe], depends: programs, env: test_env, protocol: 'tap', suite: 'device', timeout: 120)
endforeach

if not have_simulator
  subdir_done()
endif

# These mostly wait, so each case is an entry of its own, and they start early.
waiting = {
  'connection': ['greeting', 'cable', 'replacement', 'silent', 'last', 'mended', 'returns-busy', 'release', 'overruns'],
  'strangers': ['garbage', 'other-sketch', 'eavesdropper'],
  'flash': ['blank', 'ours', 'bridge', 'asks', 'copy', 'no-copy', 'bad-image', 'no-bootloader', 'cannot-start'],
  'flash-faults': ['chips', 'lgt', 'silent-writing', 'silent-reading', 'mismatch', 'interrupt', 'version-8', 'no-progress'],
  'first-exhibition': ['manual'],
  'story': ['four-things', 'trouble'],
}
timed = ['cable', 'silent', 'garbage', 'other-sketch', 'silent-writing', 'no-progress']
foreach name, cases : waiting
  exe = executable('test-' + name, 'test-' + name + '.c', link_with: running, dependencies: bed)
  foreach case : cases
    args = [modem_lines, exe, '-p', '/' + name / case]
    test(name + '-' + case, with_bed, args: args, depends: programs, env: test_env, protocol: 'tap', suite: name == 'first-exhibition' ? 'full' : 'device', priority: 10, timeout: 180)
    if case in timed
      benchmark(name + '-' + case, with_bed, args: args + ['-m', 'perf'], depends: programs, env: test_env, suite: 'device', timeout: 180)
    endif
  endforeach
endforeach

exe = executable('test-programmer', 'test-programmer.c', link_with: running, dependencies: [bed, simulator_dep])
test('programmer', with_bed, args: [modem_lines, exe], depends: programs, env: test_env, protocol: 'tap', suite: 'device', priority: 10, timeout: 180)
test('programmer-full', with_bed, args: [modem_lines, exe, '-m', 'thorough'], depends: programs, env: test_env, protocol: 'tap', suite: 'full', timeout: 0)

if have_simulator
  exe = executable('test-window', 'test-window.c', dependencies: [bed, ui_test_support])
  foreach case : ['menu', 'named-port', 'page', 'garbage', 'flash', 'flash-back', 'flash-bridge', 'update']
    args = [with_bed.full_path(), modem_lines, exe, '-p', '/window' / case]
    test('window-' + case, with_display, args: args, depends: ui_test_needs, env: test_env, protocol: 'tap', suite: 'device', priority: 10, timeout: 180)
  endforeach
endif
