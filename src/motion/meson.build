motion_sources = files(
  'ft-aligned.c',
  'ft-bone.c',
  'ft-bundle.c',
  'ft-clip.c',
  'ft-pose.c',
  'ft-roles.c',
  'ft-rotation.c',
  'ft-skeleton.c',
)

motion_dep = declare_dependency(
  link_with: static_library('motion', motion_sources, dependencies: base_dep),
  include_directories: '.',
  dependencies: base_dep,
)
