# What Explorer shows of a program, and what Windows must know before it starts one.
pictures = []
foreach size : ['16', '24', '32', '48', '64', '256']
  pictures += custom_target(
    input: '../../data/icons' / app_id + '.svg',
    output: size + '.png',
    command: [find_program('rsvg-convert'), '-w', size, '-h', size, '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach
icon = custom_target(
  input: pictures,
  output: 'footing.ico',
  command: [find_program('icotool'), '--create', '-o', '@OUTPUT@', '@INPUT@'],
)

program_details = import('windows').compile_resources(
  configure_file(
    input: 'footing.rc.in',
    output: 'footing.rc',
    configuration: {
      'VERSION': meson.project_version(),
      'NUMBERS': meson.project_version().replace('.', ','),
    },
  ),
  depends: icon,
  depend_files: 'footing.manifest',
  include_directories: include_directories('.'),
)
