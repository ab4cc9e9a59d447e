check_sources = files(
  'ft-couple.c',
  'ft-cure.c',
  'ft-fix.c',
  'ft-joint-paths.c',
  'ft-made-for.c',
  'ft-measures.c',
  'ft-preflight-joints.c',
  'ft-preflight-keys.c',
  'ft-preflight-motion.c',
  'ft-preflight-playback.c',
  'ft-preflight-rules.c',
  'ft-preflight.c',
  'ft-verdict-held.c',
  'ft-verdict-problems.c',
  'ft-verdict-seat.c',
  'ft-verdict-text.c',
  'ft-verdict.c',
)

# Not check_dep, which reads as the unit test library.
verdict_dep = declare_dependency(
  link_with: static_library('verdict', check_sources, dependencies: steps_dep),
  include_directories: '.',
  dependencies: steps_dep,
)
