shader_list = files('shaders/shaders.gresource.xml')
shader_folder = meson.current_source_dir() / 'shaders'

if not has_editor
  subdir_done()
endif

data_resources = gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'ft_data')

# Compiled here too, so that the editor runs from the build folder.
schemas = gnome.compile_schemas(depend_files: app_id + '.gschema.xml')
install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')

# The rest is for a Unix desktop.
if system != 'unix'
  subdir_done()
endif

install_data(
  'icons' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)
install_data(
  'icons' / app_id + '-symbolic.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/symbolic/apps',
)

# The desktop's PATH may lack the prefix, so the entry names the program in full.
program_path = get_option('prefix') / get_option('bindir') / 'footing'
# AppStream takes only web addresses for pictures, so without a website they are commented out.
website = get_option('website').strip('/')
blanks = {
  'PROGRAM': program_path.contains(' ') ? '"@0@"'.format(program_path) : program_path,
  'WEBSITE': website.replace('&', '&amp;'),
  'IF_WEBSITE': website == '' ? '<!--' : '',
  'END_IF': website == '' ? '-->' : '',
  # Flatpak strips magic rules, so only the name is left to go by. Any other claim outweighs ours.
  'FLATPAK_GLOB': get_option('flatpak') ? '<glob pattern="*.anim" weight="5"/>' : '',
}

# For each ending, its syntax and its folder.
translated = {
  'desktop': ['desktop', 'applications'],
  'metainfo.xml': ['xml', 'metainfo'],
  'mime.xml': ['xml', 'mime/packages'],
}
foreach ending, kind : translated
  name = '@0@.@1@'.format(app_id, ending)
  i18n.merge_file(
    input: configure_file(input: name + '.in', output: name + '.in', configuration: blanks),
    output: name,
    type: kind[0],
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / kind[1],
  )
endforeach
