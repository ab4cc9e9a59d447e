secondlife_sources = files(
  'ft-sl-bones.c',
  'ft-sl-skeleton.c',
)

secondlife_dep = declare_dependency(
  link_with: static_library('secondlife', secondlife_sources, dependencies: motion_dep),
  include_directories: '.',
  dependencies: motion_dep,
)
