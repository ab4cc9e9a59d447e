# What Help opens. It is copied so that the editor finds it from the build folder too.
pages = [
  'batch',
  'bvh',
  'characters',
  'clean-up',
  'command-line',
  'datasets',
  'editor',
  'exports',
  'floor',
  'generated-motion',
  'guide-games',
  'guide-research',
  'guide-second-life',
  'performance',
  'projects',
  'retarget',
  'seats-and-couples',
  'second-life',
]
foreach page : pages
  import('fs').copyfile(
    page + '.md',
    install: true,
    install_dir: get_option('datadir') / 'footing/help',
  )
endforeach
