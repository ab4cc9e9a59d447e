# As in src/, a folder sees only the headers of the folders that it depends on, all above it here.
subdir('document')
subdir('controls')
subdir('workspace')
subdir('view')
subdir('panel')
subdir('window')
subdir('queue')

app_sources = files(
  'ft-application.c',
  'ft-queue-host.c',
)

app_deps = [
  window_dep,
  queue_dep,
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
  schemas,
  program_details,
  dependencies: app_dep,
  win_subsystem: 'windows',
  install: true,
)
