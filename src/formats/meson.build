formats_folders = include_directories('.', 'anim', 'bvh', 'csv', 'gltf', 'rig2d', 'usd')
formats_sources = files(
  'ft-asset.c',
  'ft-digits.c',
  'ft-format.c',
  'ft-named-size.c',
  'ft-names.c',
  'anim/ft-anim-read.c',
  'anim/ft-anim-write.c',
  'bvh/ft-bvh-hierarchy.c',
  'bvh/ft-bvh-motion.c',
  'bvh/ft-bvh-parser.c',
  'bvh/ft-bvh-pieces.c',
  'bvh/ft-bvh-read.c',
  'bvh/ft-bvh-write.c',
  'bvh/ft-plain-rows.c',
  'bvh/ft-row-store.c',
  'csv/ft-csv.c',
  'gltf/ft-glb-animation.c',
  'gltf/ft-glb.c',
  'gltf/ft-gltf.c',
  'rig2d/ft-rig2d-bones.c',
  'rig2d/ft-rig2d-write.c',
  'rig2d/ft-rig2d.c',
  'usd/ft-usda.c',
)

formats_dep = declare_dependency(
  link_with: static_library(
    'formats',
    formats_sources,
    include_directories: formats_folders,
    dependencies: floor_dep,
  ),
  include_directories: formats_folders,
  dependencies: floor_dep,
)
