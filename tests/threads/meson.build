# For a build with -Db_sanitize=thread. Other builds list these targets, for clang-tidy.
sanitizes_threads = get_option('b_sanitize') == 'thread'

wrapped = [
  'g_async_queue_pop',
  'g_async_queue_push',
  'g_atomic_rc_box_release_full',
  'g_cond_wait',
  'g_mutex_lock',
  'g_mutex_unlock',
  'g_object_unref',
  'g_once_impl',
  'g_once_init_enter',
  'g_once_init_leave',
  'g_task_new',
  'g_task_run_in_thread',
  'g_task_set_task_data',
  'g_thread_pool_free',
  'g_thread_pool_new',
  'g_thread_pool_push',
]

glib_order = static_library(
  'glib-order',
  'glib-order.c',
  dependencies: glib_dep,
  build_by_default: sanitizes_threads,
)

if sanitizes_threads
  support_dep = declare_dependency(
    dependencies: support_dep,
    link_whole: glib_order,
    link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
  )
endif

planted = executable(
  'test-threads-planted',
  'test-planted.c',
  c_args: check_args,
  dependencies: support_dep,
  build_by_default: sanitizes_threads,
)
if sanitizes_threads
  test('planted', planted, suite: 'threads', protocol: 'tap', timeout: 600)
endif
