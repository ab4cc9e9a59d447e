workspace_sources = files(
  'ft-binding.c',
  'ft-curves.c',
  'ft-items.c',
  'ft-messages.c',
  'ft-playback.c',
  'ft-pose-edit.c',
  'ft-selection.c',
  'ft-workspace.c',
)

workspace_deps = [
  document_dep,
  controls_dep,
]

workspace_dep = declare_dependency(
  link_with: static_library('workspace', workspace_sources, dependencies: workspace_deps),
  include_directories: '.',
  dependencies: workspace_deps,
)
