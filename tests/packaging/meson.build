source_root = meson.project_source_root()

foreach name, command : {
  'metadata': [files('test-metadata'), desktop_entry, metainfo, mime_types, meson.project_version()],
  'reference': [files('test-reference')],
  'examples': [files('test-examples'), source_root / 'docs/command-line.md'],
  'script-examples': [files('test-examples'), source_root / 'docs/scripts.md'],
  'install': [source_root / 'scripts/check-install', 'build', meson.project_build_root()],
}
  test('packaging-' + name, find_program('env'), args: command,
    depends: programs + translations + [desktop_entry, metainfo, mime_types],
    env: test_env, protocol: 'tap', suite: 'packaging', timeout: 300)
endforeach

foreach name : ['msys2', 'windows-parts']
  test('packaging-' + name, find_program('test-' + name), env: test_env, protocol: 'tap', suite: 'packaging')
endforeach

foreach kind : ['package', 'source', 'no-avr']
  test('packaging-' + kind + '-full', find_program(source_root / 'scripts/check-install'), args: kind,
    protocol: 'tap', suite: 'full', timeout: 0)
endforeach
