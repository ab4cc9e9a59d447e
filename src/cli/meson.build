cli_deps = [batch_dep, verdict_dep, json_dep, dependency('gio-unix-2.0')]
cli_library = static_library(
  'cli',
  'ft-cli-batch.c',
  'ft-cli-options.c',
  'ft-cli-signals.c',
  'ft-cli.c',
  dependencies: cli_deps,
)

footing_cli = executable(
  'footing-cli',
  'footing-cli.c',
  'ft-command-check.c',
  'ft-command-convert.c',
  'ft-command-dataset.c',
  'ft-command-info.c',
  'ft-command-render.c',
  'ft-report-upload.c',
  'ft-report.c',
  link_with: cli_library,
  dependencies: [cli_deps, dataset_dep, render_dep],
  install: true,
)

bvh2resize = executable(
  'bvh2resize',
  'bvh2resize.c',
  link_with: cli_library,
  dependencies: cli_deps,
  install: true,
)
