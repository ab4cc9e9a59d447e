edit_sources = files(
  'ft-add-reference.c',
  'ft-foot-plan.c',
  'ft-frame-rate.c',
  'ft-ground.c',
  'ft-ik.c',
  'ft-joint-links.c',
  'ft-joint-map.c',
  'ft-lock-feet.c',
  'ft-offset.c',
  'ft-override.c',
  'ft-recipe-files.c',
  'ft-recipe.c',
  'ft-resize.c',
  'ft-result.c',
  'ft-retarget-step.c',
  'ft-retarget.c',
  'ft-setting-text.c',
  'ft-settings.c',
  'ft-shift.c',
  'ft-trim.c',
  'ft-upload-settings.c',
)

edit_dep = declare_dependency(
  link_with: static_library('edit', edit_sources, dependencies: measure_dep),
  include_directories: '.',
  dependencies: measure_dep,
)
