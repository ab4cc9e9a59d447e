formats_sources = files(
  'ft-atomic-file.c',
  'ft-bvh-hierarchy.c',
  'ft-bvh-motion.c',
  'ft-bvh-parser.c',
  'ft-bvh-read.c',
  'ft-bvh-write.c',
  'ft-csv.c',
  'ft-format.c',
  'ft-line-reader.c',
  'ft-number.c',
  'ft-text-writer.c',
)

formats_dep = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: secondlife_dep),
  include_directories: '.',
  dependencies: secondlife_dep,
)
