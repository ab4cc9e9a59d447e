view_sources = files(
  'ft-avatar-switch.c',
  'ft-curves-draw.c',
  'ft-graph.c',
  'ft-plot.c',
  'ft-ruler.c',
  'ft-style.c',
  'ft-timeline-actions.c',
  'ft-timeline-draw.c',
  'ft-timeline-grip.c',
  'ft-timeline-picture.c',
  'ft-timeline-pointer.c',
  'ft-timeline-view.c',
  'ft-timeline.c',
  'ft-transport.c',
  'ft-verdict-card.c',
  'ft-viewport-gestures.c',
  'ft-viewport-glide.c',
  'ft-viewport-joints.c',
  'ft-viewport.c',
)

view_dep = declare_dependency(
  link_with: static_library('view', view_sources, dependencies: workspace_dep),
  include_directories: '.',
  dependencies: workspace_dep,
)
