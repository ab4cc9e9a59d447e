render_sources = files(
  'ft-block-mesh.c',
  'ft-blocks.c',
  'ft-camera.c',
  'ft-capsule-mesh.c',
  'ft-floor-guides.c',
  'ft-framing.c',
  'ft-ghost.c',
  'ft-gl.c',
  'ft-inspection.c',
  'ft-label.c',
  'ft-offscreen-@0@.c'.format(system),
  'ft-outline.c',
  'ft-palette.c',
  'ft-picture.c',
  'ft-renderer.c',
  'ft-rings.c',
  'ft-scene-figures.c',
  'ft-scene.c',
  'ft-skin-mesh.c',
  'ft-terrain.c',
  'ft-textures.c',
  'ft-world-guides.c',
)

shader_resources = gnome.compile_resources(
  'shader-resources',
  shader_list,
  source_dir: shader_folder,
  c_name: 'ft_shader',
)

render_deps = [
  verdict_dep,
  # Only its inline functions are used, so its library is not linked.
  dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true),
  dependency('epoxy'),
  dependency('gdk-pixbuf-2.0'),
  dependency('pangocairo'),
]

render_dep = declare_dependency(
  link_with: static_library('render', render_sources, shader_resources, dependencies: render_deps),
  include_directories: '.',
  dependencies: render_deps,
)
