body_sources = files(
  'ft-cover.c',
  'ft-embody.c',
  'ft-figure-mesh.c',
  'ft-file-body.c',
  'ft-shape-person.c',
  'ft-shape-plain.c',
  'ft-shape.c',
  'ft-skin-bounds.c',
  'ft-stage-bundles.c',
  'ft-stage.c',
  'ft-standing.c',
  'ft-sweep.c',
)

body_dep = declare_dependency(
  link_with: static_library('body', body_sources, dependencies: rig_dep),
  include_directories: '.',
  dependencies: rig_dep,
)
