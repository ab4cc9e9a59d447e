shared_library('kbdus', 'keyboard.c', name_prefix: '')
executable('meddle', 'meddle.c', link_args: '-municode')
