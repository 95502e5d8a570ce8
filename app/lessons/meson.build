sources = files(
  'catalogue.c',
  'cell-faults.c',
  'circuit-field.c',
  'circuit.c',
  'conditions.c',
  'gate.c',
  'lesson-file.c',
  'lesson.c',
  'player-gates.c',
  'player.c',
  'progress.c',
  'step-field.c',
  'step-reader.c',
  'turing.c',
)
# Without 'export', the functions are marked as hidden, of which GCC warns on Windows.
sources += gnome.compile_resources(
  'circuits-resources',
  '../../data/circuits.gresource.xml',
  source_dir: '../../data',
  c_name: 'lb_circuits',
  extra_args: '--manual-register',
  export: true,
)
sources += gnome.compile_resources(
  'lessons-resources',
  '../../data/lessons.gresource.xml',
  source_dir: '../../data',
  c_name: 'lb_lessons',
  extra_args: '--manual-register',
  export: true,
)

needs = [lib['library']]
lib += {
  'lessons': declare_dependency(
    link_with: static_library('lb-lessons', sources, dependencies: needs),
    dependencies: needs,
  ),
}
