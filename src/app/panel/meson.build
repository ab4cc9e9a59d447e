panel_sources = files(
  'ft-character-group.c',
  'ft-clean-up-page.c',
  'ft-cut-button.c',
  'ft-destination-bar.c',
  'ft-floor-group.c',
  'ft-join-group.c',
  'ft-join-row.c',
  'ft-joint-picker.c',
  'ft-loop-group.c',
  'ft-map-row.c',
  'ft-map-window.c',
  'ft-output-group.c',
  'ft-pose-group.c',
  'ft-retarget-group.c',
  'ft-size-group.c',
  'ft-source-page.c',
  'ft-take-button.c',
  'ft-timing-group.c',
  'ft-upload-finding.c',
  'ft-upload-page.c',
  'ft-upload-settings-group.c',
)

panel_dep = declare_dependency(
  link_with: static_library('panel', panel_sources, dependencies: view_dep),
  include_directories: '.',
  dependencies: view_dep,
)
