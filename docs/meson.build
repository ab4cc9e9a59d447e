# What Help opens, in the order of its contents.
pages = [
  'editor',
  'guide-second-life',
  'guide-games',
  'guide-research',
  'floor',
  'second-life',
  'seats-and-couples',
  'characters',
  'retarget',
  'clean-up',
  'projects',
  'batch',
  'generated-motion',
  'datasets',
  'command-line',
  'bvh',
  'exports',
  'install',
  'windows',
  'performance',
  '../CHANGELOG',
  'architecture',
]
sources = []
foreach page : pages
  sources += files(page + '.md')
endforeach

custom_target(
  input: sources,
  output: 'manual.html',
  command: [
    find_program('python3'),
    files('../data/manual/bind.py'),
    find_program('cmark-gfm'),
    files('../data/manual/style.css'),
    '@OUTPUT@',
    '@INPUT@',
  ],
  install: true,
  install_dir: get_option('datadir') / 'footing/help',
)
