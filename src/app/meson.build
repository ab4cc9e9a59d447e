app_sources = files(
  'ft-application.c',
  'ft-binding.c',
  'ft-document-files.c',
  'ft-document.c',
  'ft-drop-zone.c',
  'ft-evaluation.c',
  'ft-floor-group.c',
  'ft-graph.c',
  'ft-lane.c',
  'ft-playback.c',
  'ft-queue-host.c',
  'ft-queue-item.c',
  'ft-queue-row.c',
  'ft-queue-save-preset.c',
  'ft-queue-setup.c',
  'ft-queue-text.c',
  'ft-queue-window.c',
  'ft-queue.c',
  'ft-size-group.c',
  'ft-slider-row.c',
  'ft-slider.c',
  'ft-source-page.c',
  'ft-timeline.c',
  'ft-timing-group.c',
  'ft-transport.c',
  'ft-upload-finding.c',
  'ft-upload-page.c',
  'ft-upload-settings-group.c',
  'ft-verdict-card.c',
  'ft-viewport-gestures.c',
  'ft-viewport.c',
  'ft-window-actions.c',
  'ft-window-open.c',
  'ft-window-save.c',
  'ft-window.c',
)

app_deps = [
  batch_dep,
  render_dep,
  dependency('gtk4', version: '>= ' + oldest['GDK']),
  dependency('libadwaita-1', version: '>= ' + oldest['ADW']),
]

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: app_deps),
  include_directories: '.',
  dependencies: app_deps,
)

footing = executable(
  'footing',
  'main.c',
  ui_resources,
  data_resources,
  dependencies: app_dep,
  install: true,
)
