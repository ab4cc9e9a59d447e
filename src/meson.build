# A folder sees only the headers of the folders that it depends on, all of them above it here.
subdir('base')
subdir('motion')
subdir('rig')
subdir('body')
subdir('secondlife')
subdir('floor')
subdir('formats')
subdir('retarget')
subdir('recipe')
subdir('steps')
subdir('check')
subdir('batch')
subdir('dataset')
subdir('render')
subdir('cli')
if has_editor
  subdir('app')
endif
