fuzz_deps = [dataset_dep, render_dep]
fuzz_args = ['-DFUZZ_FOLDER="@0@"'.format(meson.current_source_dir())]
fuzz_dep = declare_dependency(
  link_with: static_library(
    'fuzz',
    'ft-fuzz-clips.c',
    'ft-fuzz-run.c',
    'ft-fuzz-settings.c',
    'ft-fuzz-write.c',
    c_args: fuzz_args,
    dependencies: fuzz_deps,
  ),
  compile_args: fuzz_args,
  dependencies: fuzz_deps,
)

# Only scripts/fuzz builds these, with clang. They are always declared so that clang-tidy sees them.
foreach target : ['bvh', 'anim', 'fbx', 'gltf', 'collada', 'npy', 'settings']
  executable(
    'fuzz-' + target,
    'libfuzzer.c',
    c_args: '-DTARGET=ft_fuzz_' + target,
    link_args: '-fsanitize=fuzzer',
    dependencies: fuzz_dep,
    build_by_default: false,
  )
endforeach
