formats_sources = files(
  'ft-atomic-file.c',
  'ft-bvh-hierarchy.c',
  'ft-bvh-motion.c',
  'ft-bvh-parser.c',
  'ft-bvh-read.c',
  'ft-bvh-write.c',
  'ft-csv.c',
  'ft-figure-mesh.c',
  'ft-format.c',
  'ft-glb-animation.c',
  'ft-glb.c',
  'ft-gltf.c',
  'ft-json.c',
  'ft-line-reader.c',
  'ft-names.c',
  'ft-number.c',
  'ft-rig2d-bones.c',
  'ft-rig2d-write.c',
  'ft-rig2d.c',
  'ft-text-writer.c',
  'ft-usda.c',
)

formats_dep = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: [secondlife_dep, json_dep]),
  include_directories: '.',
  dependencies: [secondlife_dep, json_dep],
)
