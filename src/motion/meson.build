motion_sources = files(
  'ft-affine.c',
  'ft-aligned.c',
  'ft-bone.c',
  'ft-bundle.c',
  'ft-clip.c',
  'ft-model.c',
  'ft-pose.c',
  'ft-roles.c',
  'ft-rotation.c',
  'ft-skeleton.c',
  'ft-skin.c',
)

motion_dep = declare_dependency(
  link_with: static_library('motion', motion_sources, dependencies: base_dep),
  include_directories: '.',
  dependencies: base_dep,
)
