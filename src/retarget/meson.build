retarget_sources = files(
  'ft-joint-links.c',
  'ft-joint-map.c',
  'ft-reference.c',
  'ft-retarget-floor.c',
  'ft-retarget-skeleton.c',
  'ft-retarget-turns.c',
  'ft-retarget.c',
  'ft-touch.c',
)

retarget_dep = declare_dependency(
  link_with: static_library('retarget', retarget_sources, dependencies: formats_dep),
  include_directories: '.',
  dependencies: formats_dep,
)
