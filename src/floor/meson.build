floor_sources = files(
  'ft-analysis.c',
  'ft-beat.c',
  'ft-belt.c',
  'ft-contacts.c',
  'ft-curve.c',
  'ft-flight.c',
  'ft-foot-plan.c',
  'ft-gait.c',
  'ft-glitch.c',
  'ft-ground.c',
  'ft-jitter.c',
  'ft-leap.c',
  'ft-mover.c',
  'ft-passage.c',
  'ft-stretch.c',
  'ft-trace.c',
  'ft-travel.c',
)

floor_dep = declare_dependency(
  link_with: static_library('floor', floor_sources, dependencies: secondlife_dep),
  include_directories: '.',
  dependencies: secondlife_dep,
)
