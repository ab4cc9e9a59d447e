check_dep = dependency('check', version: '>= 0.15', required: get_option('tests'))
if not check_dep.found()
  subdir_done()
endif

# Check's own macros pass a spare argument to a format, and MinGW takes its formats for Microsoft's.
check_args = system == 'unix' ? '-Wno-format-extra-args' : ['-Wno-format', '-Wno-format-security']

support_dep = declare_dependency(
  link_whole: static_library(
    'support',
    'support/ft-test-clips.c',
    'support/ft-test-files.c',
    'support/ft-test-main.c',
    'support/ft-test-obstacles-@0@.c'.format(system),
    'support/ft-test-person.c',
    'support/ft-test-recipe.c',
    c_args: ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()), check_args],
    dependencies: [check_dep, steps_dep],
  ),
  include_directories: 'support',
  dependencies: [check_dep, formats_dep, json_dep],
)

subdir('threads')

# For each folder, what it links and its suites: NAME stands for FOLDER/test-NAME.c.
suites = {}

suites += {'base': [base_dep, [
  'atomic-file',
  'json',
  'key-file',
  'number',
  'pipeline',
]]}

suites += {'motion': [motion_dep, [
  'pose',
  'rotation',
]]}

suites += {'rig': [rig_dep, [
  'detect',
  'ik',
  'misreading',
  'roles',
]]}

suites += {'body': [steps_dep, [
  'embody',
  'stage',
  'standing',
  'sweep',
]]}

suites += {'secondlife': [secondlife_dep, [
  'optimiser',
  'skeleton',
]]}

suites += {'floor': [steps_dep, [
  'analysis',
  'contacts',
  'curve',
  'grip',
  'spline',
]]}

suites += {'formats': [formats_dep, [
  'assets',
  'bvh-read',
  'bvh-write',
  'digits',
  'exports',
  'pieces',
]]}

suites += {'retarget': [steps_dep, [
  'retarget',
]]}

suites += {'recipe': [steps_dep, [
  'destination',
  'recipe',
  'recipe-text',
]]}

suites += {'steps': [steps_dep, [
  'clean-up',
  'draft',
  'frame-rate',
  'resize',
  'rest-rotations',
  'series',
  'trim',
]]}

suites += {'check': [verdict_dep, [
  'fix',
  'given',
]]}

suites += {'batch': [batch_dep, [
  'inputs',
  'preset',
]]}

subdir('fuzz')
suites += {'fuzz': [fuzz_dep, [
  'inputs',
]]}

if has_editor
  suites += {'app/document': [document_dep, [
    'document',
    'lane',
    'live',
    'named-files',
    'record',
    'project',
    'recovery',
    'reload',
  ]]}

  suites += {'app/queue': [queue_dep, [
    'queue',
  ]]}
endif

foreach folder, suite : suites
  foreach name : suite[1]
    program = executable(
      'test-@0@-@1@'.format(folder.replace('/', '-'), name),
      folder / 'test-@0@.c'.format(name),
      c_args: check_args,
      dependencies: [support_dep, suite[0]],
    )
    test(name, program, suite: folder.split('/')[0], protocol: 'tap', timeout: 600)
  endforeach
endforeach

if system == 'windows'
  subdir('windows')
elif has_editor
  subdir('window')
endif
