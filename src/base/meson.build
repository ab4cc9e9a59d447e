base_sources = files(
  'ft-atomic-file.c',
  'ft-decimal.c',
  'ft-error.c',
  'ft-json-read.c',
  'ft-json-text.c',
  'ft-json.c',
  'ft-key-file.c',
  'ft-line-reader.c',
  'ft-memory.c',
  'ft-number-format.c',
  'ft-number-parse.c',
  'ft-number-words.c',
  'ft-parallel.c',
  'ft-path-text.c',
  'ft-pipeline.c',
  'ft-program.c',
  'ft-small-file.c',
  'ft-stamp.c',
  'ft-system-@0@.c'.format(system),
  'ft-text-writer.c',
  'ft-warnings.c',
)

base_dep = declare_dependency(
  link_with: static_library('base', base_sources, dependencies: [glib_dep, json_dep]),
  include_directories: '.',
  dependencies: [glib_dep, json_dep],
)
