document_sources = files(
  'ft-document-files.c',
  'ft-document-history.c',
  'ft-document-lanes.c',
  'ft-document-named.c',
  'ft-document-watch.c',
  'ft-document.c',
  'ft-evaluation.c',
  'ft-keeper.c',
  'ft-lane.c',
  'ft-mapping.c',
  'ft-named-file.c',
  'ft-offer.c',
  'ft-record.c',
  'ft-recovery.c',
  'ft-review.c',
  'ft-source.c',
  'ft-watch.c',
)

document_dep = declare_dependency(
  link_with: static_library('document', document_sources, dependencies: [batch_dep, render_dep]),
  include_directories: '.',
  dependencies: [batch_dep, render_dep],
)
