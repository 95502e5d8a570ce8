names = ['playlist']
if have_simulator
  # 'play' needs signals and the simulator's --link.
  names += system == 'linux' ? ['exhibition', 'play'] : ['exhibition']
endif
window_names = have_simulator ? ['show', 'editor'] : []

# By test program: the name and the path of what it runs at the full count.
full_runs = {
  'exhibition': ['playlist-full', '/exhibition/endurance'],
  'show': ['exhibition-hour-full', '/show/hour'],
}

if have_simulator
  exe = executable('test-standalone', 'test-standalone.c', 'store.c', dependencies: test_support)
  test('standalone', exe, env: test_env, protocol: 'tap', depends: programs, suite: 'exhibition', timeout: 300)
  test('standalone-full', exe, args: ['-m', 'thorough'], env: test_env, protocol: 'tap', depends: programs, suite: 'full', timeout: 0)

  exe = executable('test-without-pc', 'test-without-pc.c', 'store.c', '../installation/rig.c', dependencies: [test_support, simulator_dep])
  common = {'env': test_env, 'protocol': 'tap', 'depends': programs}
  test('without-pc', exe, suite: 'exhibition', timeout: 300, kwargs: common)
  foreach wiring : ['chain', 'direct', 'bus']
    test('without-pc-' + wiring + '-full', exe, args: ['-m', 'thorough', '-p', '/without-pc/hour/' + wiring], suite: 'full', timeout: 0, kwargs: common)
  endforeach
endif

foreach name : names + window_names
  in_window = name in window_names
  exe = executable('test-' + name, 'test-' + name + '.c', '../lessons/users-world.c', dependencies: in_window ? ui_test_support : test_support)
  program = in_window ? with_display : exe
  arguments = in_window ? [exe] : []
  common = {'env': test_env, 'protocol': 'tap', 'depends': in_window ? ui_test_needs : programs}
  test(name, program, args: arguments, suite: 'exhibition', timeout: 300, kwargs: common)
  if name == 'exhibition'
    test('first-touch-full', exe, args: ['-m', 'thorough', '-p', '/first-touch'], suite: 'full', timeout: 0, kwargs: common)
  endif
  if name in full_runs
    arguments += ['-m', 'thorough', '-p', full_runs[name][1]]
    test(full_runs[name][0], program, args: arguments, suite: 'full', timeout: 0, kwargs: common)
  endif
endforeach
