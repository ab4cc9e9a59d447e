#include "ft-stamp.h"

FtStamp
ft_file_get_stamp(GFile *file)
{
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, "standard::size,time::modified,time::modified-usec", 0, NULL, NULL);

  if (info == NULL)
    return (FtStamp){.size = -1};

  guint64 seconds = g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_TIME_MODIFIED);
  guint32 rest = g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC);

  return (FtStamp){(gint64)g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
                   (gint64)(seconds * G_USEC_PER_SEC + rest)};
}

gboolean
ft_stamp_equal(FtStamp a, FtStamp b)
{
  return a.size == b.size && a.modified == b.modified;
}

gboolean
ft_file_can_be_read_again(GFile *file)
{
  return g_file_query_file_type(file, 0, NULL) != G_FILE_TYPE_SPECIAL;
}
