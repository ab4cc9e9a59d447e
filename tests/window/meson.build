executable('drag-source', 'drag-source.c', dependencies: dependency('gtk4'))
