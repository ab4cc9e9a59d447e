project(
  'footing',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.64.0',
  default_options: ['c_std=gnu11', 'buildtype=debugoptimized', 'warning_level=2'],
)

app_id = 'app.footing.Footing'
has_editor = get_option('editor')
# Names the files that differ between systems.
system = host_machine.system() == 'windows' ? 'windows' : 'unix'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

# The oldest versions that we support, which are Debian 12's. Any newer call draws a warning.
oldest = {'GLIB': '2.74', 'GDK': '4.8', 'ADW': '1.2'}
foreach library, version : oldest
  macro = '@0@_VERSION_@1@'.format(library, version.underscorify())
  add_project_arguments(
    '-D@0@_VERSION_MIN_REQUIRED=@1@'.format(library, macro),
    '-D@0@_VERSION_MAX_ALLOWED=@1@'.format(library, macro),
    language: 'c',
  )
endforeach

add_project_arguments(
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wformat=2',
    '-Wvla',
    '-fno-math-errno',
    # Fused multiply-adds would make saved files differ between processors.
    '-ffp-contract=off',
  ),
  language: 'c',
)

# Windows looks for a program's libraries beside it.
module_folder = get_option('prefix') / (
  system == 'windows' ? get_option('bindir') : get_option('libdir') / meson.project_name()
)
config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('PROGRAM_ENDING', system == 'windows' ? '.exe' : '')
config.set_quoted('BINDIR', get_option('prefix') / get_option('bindir'))
config.set_quoted('MODULEDIR', module_folder)
config.set_quoted('HELPDIR', get_option('prefix') / get_option('datadir') / 'footing/help')
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('SCHEMADIR', get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas')
configure_file(output: 'config.h', configuration: config)

glib_dep = declare_dependency(
  include_directories: '.',
  dependencies: [
    dependency('gio-@0@-2.0'.format(system), version: '>= ' + oldest['GLIB']),
    dependency('intl'),
    cc.find_library('m', required: false),
  ],
)
json_dep = dependency('json-glib-1.0')

program_details = []
if system == 'windows'
  subdir('packaging/windows')
endif
subdir('data')
if has_editor
  subdir('ui')
endif
subdir('po')
subdir('src')

programs = {'footing-cli': footing_cli, 'bvh2resize': bvh2resize}
if has_editor
  programs += {'footing': footing}
  subdir('docs')
endif

if system == 'unix'
  subdir('data/completion')
  subdir('data/man')
endif
if system == 'unix' and has_editor
  subdir('scripts/benchmarks')
  # The editor needs its schema. The other caches only speed up or serve a desktop, and a desktop
  # has their tools.
  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: find_program('gtk4-update-icon-cache', required: false).found(),
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
    update_mime_database: find_program('update-mime-database', required: false).found(),
  )
endif
subdir('tests')
