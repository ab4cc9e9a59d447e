motion_sources = files(
  'ft-anatomy.c',
  'ft-base-pose.c',
  'ft-calibration.c',
  'ft-clip.c',
  'ft-detect.c',
  'ft-error.c',
  'ft-fingers.c',
  'ft-flat-foot.c',
  'ft-joint-name.c',
  'ft-limb-search.c',
  'ft-memory.c',
  'ft-pose.c',
  'ft-program.c',
  'ft-role-search.c',
  'ft-roles.c',
  'ft-rotation.c',
  'ft-shape-person.c',
  'ft-shape-plain.c',
  'ft-shape.c',
  'ft-skeleton.c',
  'ft-standing.c',
)

motion_dep = declare_dependency(
  link_with: static_library('motion', motion_sources, dependencies: base_dep),
  include_directories: '.',
  dependencies: base_dep,
)
