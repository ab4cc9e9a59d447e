recipe_sources = files(
  'ft-corrections.c',
  'ft-destination.c',
  'ft-entries-text.c',
  'ft-entries.c',
  'ft-partner-recipe.c',
  'ft-paths.c',
  'ft-project.c',
  'ft-recipe-files.c',
  'ft-recipe-json.c',
  'ft-recipe-text.c',
  'ft-recipe.c',
  'ft-setting-text.c',
  'ft-settings.c',
  'ft-splice.c',
)

recipe_dep = declare_dependency(
  link_with: static_library('recipe', recipe_sources, dependencies: retarget_dep),
  include_directories: '.',
  dependencies: retarget_dep,
)
