secondlife_sources = files(
  'ft-sl-animation.c',
  'ft-sl-attachments.c',
  'ft-sl-avpos.c',
  'ft-sl-body.c',
  'ft-sl-bones.c',
  'ft-sl-constraints.c',
  'ft-sl-joints.c',
  'ft-sl-keys.c',
  'ft-sl-left-out.c',
  'ft-sl-optimiser.c',
  'ft-sl-playback.c',
  'ft-sl-reduce.c',
  'ft-sl-rules.c',
  'ft-sl-skeleton.c',
  'ft-sl-survey.c',
  'ft-sl-twins.c',
  'ft-sl-volumes.c',
  'ft-sl-world.c',
)

secondlife_dep = declare_dependency(
  link_with: static_library('secondlife', secondlife_sources, dependencies: body_dep),
  include_directories: '.',
  dependencies: body_dep,
)
