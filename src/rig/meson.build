rig_sources = files(
  'ft-base-pose.c',
  'ft-calibration.c',
  'ft-detect.c',
  'ft-figure.c',
  'ft-fingers.c',
  'ft-first-frame.c',
  'ft-flat-foot.c',
  'ft-glimpse.c',
  'ft-ik.c',
  'ft-joint-name.c',
  'ft-limb-search.c',
  'ft-misreading.c',
  'ft-role-search.c',
  'ft-root-position.c',
  'ft-shift.c',
  'ft-smpl.c',
  'ft-twins.c',
  'ft-up-axis.c',
)

rig_dep = declare_dependency(
  link_with: static_library('rig', rig_sources, dependencies: motion_dep),
  include_directories: '.',
  dependencies: motion_dep,
)
