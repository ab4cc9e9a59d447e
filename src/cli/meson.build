cli_deps = [batch_dep, verdict_dep, json_dep]
cli_library = static_library(
  'cli',
  'ft-cli-arguments.c',
  'ft-cli-batch.c',
  'ft-cli-options.c',
  'ft-cli-output.c',
  'ft-cli.c',
  'ft-console-@0@.c'.format(system),
  dependencies: cli_deps,
)

footing_cli = executable(
  'footing-cli',
  'footing-cli.c',
  'ft-command-check.c',
  'ft-command-convert.c',
  'ft-command-info.c',
  'ft-report-upload.c',
  'ft-report.c',
  'ft-table.c',
  program_details,
  link_with: cli_library,
  dependencies: [cli_deps, dependency('gmodule-no-export-2.0')],
  install: true,
)

# Loading their libraries takes longer than most commands do, so these are modules. Each has its own
# copy of the engine, and shares no variable with the program that loads it.
command_modules = []
foreach name, engine : {'dataset': dataset_dep, 'render': render_dep}
  command_modules += shared_module(
    'footing-' + name,
    'ft-command-@0@.c'.format(name),
    name_prefix: '',
    link_with: cli_library,
    link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
    dependencies: [cli_deps, engine],
    install: true,
    install_dir: module_folder,
  )
endforeach

bvh2resize = executable(
  'bvh2resize',
  'bvh2resize.c',
  program_details,
  link_with: cli_library,
  dependencies: cli_deps,
  install: true,
)
