life_test_support = declare_dependency(
  link_with: static_library('lb-life-test-support', 'pictures.c', dependencies: test_support),
  dependencies: test_support,
)

life_tests = {}
foreach name : ['rule', 'field', 'step', 'jump', 'edit', 'identify', 'census', 'golly', 'commands']
  exe = executable('test-life-' + name, 'test-' + name + '.c', dependencies: life_test_support)
  test('life-' + name, exe, env: test_env, protocol: 'tap', suite: 'life', depends: programs, timeout: 300)
  life_tests += {name: exe}
endforeach

foreach name : ['step', 'jump', 'identify', 'golly']
  test('life-' + name + '-full', life_tests[name], args: ['-m', 'thorough'], env: test_env, protocol: 'tap',
    suite: 'full', timeout: 0)
endforeach

# It needs wait4() for the time and memory of other programs.
if system != 'linux'
  subdir_done()
endif
benchmark_engine = executable('benchmark-engine', 'benchmark-engine.c', dependencies: life_test_support)
foreach name : ['engine', 'jumps', 'circuits']
  benchmark(name, benchmark_engine, args: name, env: test_env, depends: programs, timeout: 0, verbose: true)
endforeach
