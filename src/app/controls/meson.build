controls_sources = files(
  'ft-character-row.c',
  'ft-chooser.c',
  'ft-desktop-@0@.c'.format(system),
  'ft-drop-zone.c',
  'ft-explain.c',
  'ft-mood.c',
  'ft-portal.c',
  'ft-preferences.c',
  'ft-save-preset.c',
  'ft-slider-row.c',
  'ft-slider.c',
  'ft-toast.c',
)

controls_deps = [
  document_dep,
  dependency('gtk4', version: '>= ' + oldest['GDK']),
  dependency('libadwaita-1', version: '>= ' + oldest['ADW']),
]

controls_dep = declare_dependency(
  link_with: static_library('controls', controls_sources, dependencies: controls_deps),
  include_directories: '.',
  dependencies: controls_deps,
)
