measure_sources = files(
  'ft-analysis.c',
  'ft-contacts.c',
  'ft-curve.c',
  'ft-flight.c',
  'ft-stage.c',
  'ft-stretch.c',
  'ft-trace.c',
)

measure_dep = declare_dependency(
  link_with: static_library('measure', measure_sources, dependencies: formats_dep),
  include_directories: '.',
  dependencies: formats_dep,
)
