measure_sources = files(
  'ft-stage.c',
)

measure_dep = declare_dependency(
  link_with: static_library('measure', measure_sources, dependencies: formats_dep),
  include_directories: '.',
  dependencies: formats_dep,
)
