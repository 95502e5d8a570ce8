# name -> whether it has a longer run under -m thorough
foreach name, has_full : {
  'convert': false,
  'files': false,
  'habits': false,
  'oracle': true,
  'refusals': false,
  'round-trips': true,
  'save-' + system: false,
  'typed-files': false,
}
  exe = executable('test-' + name, 'test-' + name + '.c', dependencies: test_support)
  test(name, exe, depends: programs, env: test_env, protocol: 'tap', suite: 'formats', timeout: 300)
  if has_full
    test(name + '-full', exe, args: ['-m', 'thorough'], env: test_env, protocol: 'tap', suite: 'full', timeout: 0)
  endif
endforeach

if system == 'windows'
  exe = executable('test-paths-windows', 'test-paths-windows.c', dependencies: test_support)
  test('paths-windows', exe, depends: translations, env: test_env, protocol: 'tap', suite: 'formats')
endif

benchmark('readers', find_program('benchmark-readers'), args: meson.project_build_root() / 'lifebridge-cli', depends: programs, timeout: 300)
