# The pages are made by running the programs, which a cross build may be unable to do.
if not meson.can_run_host_binaries()
  subdir_done()
endif

foreach name, program : programs
  custom_target(
    input: ['fill.py', name + '.1.in'],
    output: name + '.1',
    command: [find_program('python3'), '@INPUT@', program, meson.project_version()],
    depends: command_modules,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach
