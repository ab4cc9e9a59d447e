batch_sources = files(
  'ft-batch.c',
  'ft-claims.c',
  'ft-combine.c',
  'ft-couple-files.c',
  'ft-cuts.c',
  'ft-facts.c',
  'ft-inputs.c',
  'ft-job.c',
  'ft-name-pattern.c',
  'ft-output.c',
  'ft-preset-file.c',
  'ft-preset.c',
  'ft-project-file.c',
  'ft-project-text.c',
  'ft-takes.c',
)

batch_dep = declare_dependency(
  link_with: static_library('batch', batch_sources, dependencies: verdict_dep),
  include_directories: '.',
  dependencies: verdict_dep,
)
