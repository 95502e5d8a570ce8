running = static_library('lb-running', 'running.c', dependencies: test_support)
common = {'env': test_env, 'protocol': 'tap', 'depends': programs}

foreach name : have_simulator ? ['files', 'flash-cells', 'question', 'serve', 'setup', 'sound', 'stored'] : ['files']
  exe = executable('test-' + name, 'test-' + name + '.c', link_with: running, dependencies: [test_support, gif])
  test('cli-' + name, exe, suite: 'cli', timeout: 300, kwargs: common)
  if name == 'serve'
    test('cli-serve-full', exe, args: ['-m', 'thorough', '-p', '/serve/noise'], suite: 'full', timeout: 0, kwargs: common)
  endif
endforeach

if have_simulator
  exe = executable('test-flash-tile', 'test-flash-tile.c', link_with: running, dependencies: test_support)
  test('cli-flash-tile', exe, suite: 'cli', timeout: 300, kwargs: common)
  test('cli-flash-tile-full', exe, args: ['-m', 'thorough'], suite: 'full', timeout: 0, kwargs: common)
endif
