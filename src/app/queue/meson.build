queue_sources = files(
  'ft-queue-dataset-group.c',
  'ft-queue-dataset.c',
  'ft-queue-item.c',
  'ft-queue-memory.c',
  'ft-queue-order.c',
  'ft-queue-row.c',
  'ft-queue-setup-fields.c',
  'ft-queue-setup.c',
  'ft-queue-text.c',
  'ft-queue-upload-group.c',
  'ft-queue-window.c',
  'ft-queue.c',
)

queue_deps = [
  document_dep,
  controls_dep,
  dataset_dep,
]

queue_dep = declare_dependency(
  link_with: static_library('queue', queue_sources, dependencies: queue_deps),
  include_directories: '.',
  dependencies: queue_deps,
)
