window_sources = files(
  'ft-shortcuts-window.c',
  'ft-window-actions.c',
  'ft-window-disk.c',
  'ft-window-keys.c',
  'ft-window-leave.c',
  'ft-window-open.c',
  'ft-window-project.c',
  'ft-window-recovery.c',
  'ft-window-review.c',
  'ft-window-save.c',
  'ft-window.c',
)

window_dep = declare_dependency(
  link_with: static_library('window', window_sources, dependencies: panel_dep),
  include_directories: '.',
  dependencies: panel_dep,
)
