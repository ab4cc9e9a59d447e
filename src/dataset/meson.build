dataset_sources = files(
  'ft-audit-json.c',
  'ft-audit.c',
  'ft-clip-names.c',
  'ft-dataset-axes.c',
  'ft-dataset-clip.c',
  'ft-dataset-file.c',
  'ft-dataset-frame.c',
  'ft-dataset-options.c',
  'ft-dataset-recipe.c',
  'ft-dataset.c',
  'ft-features.c',
  'ft-feet.c',
  'ft-foot-flags.c',
  'ft-harmonise.c',
  'ft-labels.c',
  'ft-lost-feet.c',
  'ft-misfits.c',
  'ft-moments.c',
  'ft-node-pairs.c',
  'ft-node-tree.c',
  'ft-npz.c',
  'ft-samples.c',
  'ft-screening.c',
  'ft-skeleton-info.c',
  'ft-store.c',
)

hdf5_dep = dependency(
  'hdf5',
  version: '>= 1.10.7',
  include_type: 'system',
  required: get_option('hdf5'),
)
if hdf5_dep.found()
  dataset_sources += files('ft-hdf5.c')
endif

dataset_dep = declare_dependency(
  link_with: static_library(
    'dataset',
    dataset_sources,
    c_args: hdf5_dep.found() ? ['-DHAVE_HDF5'] : [],
    dependencies: [batch_dep, dependency('libarchive'), hdf5_dep],
  ),
  include_directories: '.',
  dependencies: batch_dep,
)
