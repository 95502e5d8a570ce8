sources = files(
  'ash.c',
  'catalogue.c',
  'census.c',
  'colours.c',
  'edit.c',
  'error.c',
  'explorer.c',
  'field.c',
  'hashlife.c',
  'history-frames.c',
  'history-populations.c',
  'history.c',
  'identify.c',
  'jumper.c',
  'kernel.c',
  'objects.c',
  'outcome.c',
  'pattern.c',
  'quadtree-field.c',
  'quadtree.c',
  'rule.c',
  'watcher.c',
)

# On Windows, GCC cannot align the stack for the kernels' wide vectors. It may still store them there
# with instructions that need the alignment, and without optimisation it crashes on them.
flags = []
if system == 'windows' and cc.get_id() == 'gcc' and host_machine.cpu_family() == 'x86_64'
  flags += '-Wa,-muse-unaligned-vector-move'
  flags += get_option('optimization') in ['plain', '0'] ? ['-Og'] : []
endif

needs = [includes, gio, libm]
lib += {
  'life': declare_dependency(
    link_with: static_library('lb-life', sources, c_args: flags, dependencies: needs),
    dependencies: needs,
  ),
}
