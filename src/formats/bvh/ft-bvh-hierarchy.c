#include "ft-bvh-parser.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
  FtBvhParser *parser;
  FtSkeleton *skeleton;
  int joint; /* The innermost open one. */
  int depth;
  gboolean has_offset;
  GHashTable *names;
  int n_skipped, skipped_line;
  char *skipped_word;
  gboolean warned_of_encoding, warned_of_repeat, warned_of_scale;
} Hierarchy;

static void
hierarchy_clear(Hierarchy *self)
{
  g_clear_pointer(&self->skeleton, ft_skeleton_unref);
  g_hash_table_unref(self->names);
  g_free(self->skipped_word);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hierarchy, hierarchy_clear)

static int
line(const Hierarchy *self)
{
  return ft_bvh_get_line(self->parser);
}

static const char *
open_joint_label(const Hierarchy *self)
{
  return self->skeleton->joints[self->joint].label;
}

static gboolean
fail_cut_short(Hierarchy *self)
{
  return ft_bvh_fail(self->parser, FT_ERROR_FILE, line(self),
                     _("the file ends inside the hierarchy, in joint “%s”"),
                     open_joint_label(self));
}

/* In Shift JIS, GBK and Big5, the second byte of a character can be that of a brace. */
static gboolean
may_end_character(const char *name, const char *brace)
{
  const char *after = brace + 1 + strspn(brace + 1, " \t");

  return brace > name && (guchar)brace[-1] >= 0x80 &&
         g_ascii_strncasecmp(after, "OFFSET", strlen("OFFSET")) != 0 &&
         g_ascii_strncasecmp(after, "CHANNELS", strlen("CHANNELS")) != 0;
}

/* A name runs to the end of its line or to a brace. Steps over the brace that opens its block. */
static char *
take_name(FtBvhParser *parser, gboolean *is_opened)
{
  char *end = parser->at + strcspn(parser->at, "{");

  while (*end == '{' && may_end_character(parser->at, end))
    end += 1 + strcspn(end + 1, "{");

  char *name = g_strstrip(g_strndup(parser->at, end - parser->at));

  parser->at = end;
  *is_opened = ft_bvh_take(parser, "{");
  /* With no other to follow, the one at the end of the line was a brace after all. */
  if (!*is_opened && g_str_has_suffix(name, "{")) {
    name[strlen(name) - 1] = '\0';
    *is_opened = TRUE;
  }
  return name;
}

static void
check_name(Hierarchy *self, const FtJoint *joint, int at)
{
  if (!g_utf8_validate(joint->name, -1, NULL) && !self->warned_of_encoding) {
    ft_bvh_warn(self->parser, "joint-name", at, _("the name “%s” is not UTF-8; its bytes are kept"),
                joint->label);
    self->warned_of_encoding = TRUE;
  }
  if (!g_hash_table_add(self->names, joint->name) && !self->warned_of_repeat) {
    ft_bvh_warn(self->parser, "joint-name", at, _("more than one joint is called “%s”"),
                joint->label);
    self->warned_of_repeat = TRUE;
  }
}

/* For when the open joint has had its chance to give one. */
static void
check_offset(Hierarchy *self, int at)
{
  if (self->joint != FT_NO_JOINT && !self->has_offset)
    ft_bvh_warn(self->parser, "offset", at, _("joint “%s” has no OFFSET; 0 is assumed"),
                open_joint_label(self));
  self->has_offset = TRUE;
}

static gboolean
open_joint(Hierarchy *self)
{
  int at = line(self);
  gboolean is_opened = FALSE;
  g_autofree char *name = take_name(self->parser, &is_opened);

  check_offset(self, at);
  if (self->skeleton->n_joints == FT_MAX_JOINTS)
    return ft_bvh_fail(self->parser, FT_ERROR_LIMIT, at,
                       _("there are more joints than the limit of %d"), FT_MAX_JOINTS);
  if (self->depth == FT_MAX_DEPTH)
    return ft_bvh_fail(self->parser, FT_ERROR_LIMIT, at,
                       _("joints are nested deeper than the limit of %d"), FT_MAX_DEPTH);
  if (*name == '\0') {
    g_free(name);
    name = g_strdup_printf("Joint%d", self->skeleton->n_joints);
    ft_bvh_warn(self->parser, "joint-name", at, _("a joint has no name; it is now “%s”"), name);
  }

  self->joint = ft_skeleton_add_joint(self->skeleton, name, self->joint, ft_vec3(0, 0, 0));
  self->depth++;
  self->has_offset = FALSE;
  check_name(self, &self->skeleton->joints[self->joint], at);
  if (!is_opened && ft_bvh_find_word(self->parser))
    ft_bvh_warn(self->parser, "syntax", line(self), _("joint “%s” has no opening brace"),
                open_joint_label(self));
  return TRUE;
}

static void
close_joint(Hierarchy *self)
{
  check_offset(self, line(self));
  self->joint = self->skeleton->joints[self->joint].parent;
  self->depth--;
}

static gboolean
take_vector(Hierarchy *self, FtVec3 *vector)
{
  for (int axis = 0; axis < 3; axis++) {
    if (!ft_bvh_find_word(self->parser))
      return fail_cut_short(self);

    g_autofree char *word = ft_bvh_quote_word(self->parser);
    FtBvhValue kind = ft_bvh_take_value(self->parser, &vector->at[axis]);

    if (kind == FT_BVH_NO_NUMBER)
      return ft_bvh_fail(self->parser, FT_ERROR_FILE, line(self),
                         _("OFFSET needs three numbers, and “%s” is not one"), word);
    if (kind == FT_BVH_NOT_FINITE) {
      ft_bvh_warn(self->parser, "offset", line(self), _("the offset “%s” is read as 0"), word);
      vector->at[axis] = 0;
    }
  }
  return TRUE;
}

static gboolean
read_offset(Hierarchy *self)
{
  if (self->has_offset)
    return ft_bvh_fail(self->parser, FT_ERROR_FILE, line(self),
                       _("joint “%s” has a second OFFSET; is a JOINT line missing or misspelt?"),
                       open_joint_label(self));
  self->has_offset = TRUE;
  return take_vector(self, &self->skeleton->joints[self->joint].offset);
}

static gboolean
take_channel(FtBvhParser *parser, FtChannel *channel)
{
  for (FtChannelKind kind = FT_POSITION; kind <= FT_SCALE; kind++) {
    for (FtAxis axis = FT_X; axis <= FT_Z; axis++) {
      *channel = (FtChannel){kind, axis};
      if (ft_bvh_take(parser, ft_bvh_channel_names[kind][axis]))
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean
read_channels(Hierarchy *self)
{
  const FtJoint *joint = &self->skeleton->joints[self->joint];
  int first_line = line(self);
  double declared = 0;
  FtChannel channel;

  if (self->joint != self->skeleton->n_joints - 1 || joint->n_channels > 0)
    return ft_bvh_fail(self->parser, FT_ERROR_FILE, first_line,
                       _("the CHANNELS line is out of place in joint “%s”"), joint->label);
  if (!ft_bvh_find_word(self->parser))
    return fail_cut_short(self);
  if (ft_bvh_take_value(self->parser, &declared) != FT_BVH_NUMBER)
    return ft_bvh_fail(self->parser, FT_ERROR_FILE, first_line, _("CHANNELS has no count"));

  while (take_channel(self->parser, &channel)) {
    if (!ft_skeleton_add_channel(self->skeleton, channel))
      return ft_bvh_fail(self->parser, FT_ERROR_FILE, line(self), _("joint “%s” lists %s twice"),
                         joint->label, ft_bvh_channel_names[channel.kind][channel.axis]);
    if (channel.kind == FT_SCALE && !self->warned_of_scale) {
      ft_bvh_warn(self->parser, "scale-channels", line(self),
                  _("scale channels are kept, but not shown"));
      self->warned_of_scale = TRUE;
    }
  }
  if (joint->n_channels == declared)
    return TRUE;
  if (!ft_bvh_find_word(self->parser))
    return fail_cut_short(self);
  if (line(self) == first_line && *self->parser->at != '}') {
    g_autofree char *word = ft_bvh_quote_word(self->parser);

    return ft_bvh_fail(self->parser, FT_ERROR_FILE, first_line, _("“%s” is not a channel"), word);
  }
  /* The width of the rows will tell if the names are not to be trusted either. */
  ft_bvh_warn(self->parser, "syntax", first_line,
              _("the count after CHANNELS is not that of the names listed; the names are used"));
  return TRUE;
}

static void
skip_unknown_line(Hierarchy *self)
{
  if (self->n_skipped++ == 0) {
    self->skipped_line = line(self);
    self->skipped_word = ft_bvh_quote_word(self->parser);
  }
  ft_bvh_skip_line(self->parser);
}

static gboolean
read_tip_block(Hierarchy *self, FtVec3 *offset)
{
  FtBvhParser *parser = self->parser;
  gboolean has_offset = FALSE;

  while (!ft_bvh_take(parser, "}") && !ft_bvh_is_at(parser, "MOTION")) {
    if (!ft_bvh_find_word(parser))
      return fail_cut_short(self);
    if (!has_offset && ft_bvh_take(parser, "OFFSET")) {
      has_offset = TRUE;
      if (!take_vector(self, offset))
        return FALSE;
    } else if (ft_bvh_take(parser, "CHANNELS")) {
      if (!ft_bvh_take(parser, "0"))
        return ft_bvh_fail(parser, FT_ERROR_FILE, line(self),
                           _("the End Site of joint “%s” has channels"), open_joint_label(self));
    } else if (ft_bvh_is_at(parser, "JOINT")) {
      return ft_bvh_fail(parser, FT_ERROR_FILE, line(self),
                         _("the End Site of joint “%s” is not closed"), open_joint_label(self));
    } else {
      skip_unknown_line(self);
    }
  }
  return TRUE;
}

static gboolean
read_tip(Hierarchy *self)
{
  FtVec3 offset = ft_vec3(0, 0, 0);
  int at = line(self);
  gboolean is_opened = FALSE;

  /* Whatever follows "End" is "Site", with a name or number that no other reader would keep. */
  g_free(take_name(self->parser, &is_opened));
  if (self->skeleton->n_tips == 4 * FT_MAX_JOINTS)
    return ft_bvh_fail(self->parser, FT_ERROR_LIMIT, at,
                       _("there are more End Sites than the limit of %d"), 4 * FT_MAX_JOINTS);
  if (is_opened) {
    if (!read_tip_block(self, &offset))
      return FALSE;
  } else if (ft_bvh_take(self->parser, "OFFSET") && !take_vector(self, &offset)) {
    return FALSE;
  }
  ft_skeleton_add_tip(self->skeleton, self->joint, offset);
  return TRUE;
}

static gboolean
read_statement(Hierarchy *self)
{
  FtBvhParser *parser = self->parser;
  gboolean in_joint = self->joint != FT_NO_JOINT;

  if (!in_joint && self->skeleton->n_joints > 0 && ft_bvh_is_at(parser, "JOINT"))
    ft_bvh_warn(parser, "syntax", line(self),
                _("a JOINT outside every ROOT is read as another root"));
  if (ft_bvh_take(parser, "ROOT") || ft_bvh_take(parser, "JOINT"))
    return open_joint(self);
  if (in_joint && ft_bvh_take(parser, "OFFSET"))
    return read_offset(self);
  if (in_joint && ft_bvh_take(parser, "CHANNELS"))
    return read_channels(self);
  if (in_joint && (ft_bvh_take(parser, "End") || ft_bvh_take(parser, "EndSite")))
    return read_tip(self);
  if (in_joint && ft_bvh_take(parser, "}"))
    close_joint(self);
  else if (!ft_bvh_take(parser, "HIERARCHY"))
    skip_unknown_line(self);
  return TRUE;
}

/* Other text is given up on after a few lines, however long it is. */
static gboolean
find_start(Hierarchy *self)
{
  while (self->n_skipped < 100 && ft_bvh_find_word(self->parser)) {
    if (ft_bvh_is_at(self->parser, "HIERARCHY") || ft_bvh_is_at(self->parser, "ROOT"))
      return TRUE;
    skip_unknown_line(self);
  }
  return ft_bvh_fail(self->parser, FT_ERROR_FILE, 1, "%s",
                     self->n_skipped == 0 ? _("the file is empty")
                                          : _("this is not a BVH file: it has no HIERARCHY"));
}

FtSkeleton *
ft_bvh_read_hierarchy(FtBvhParser *parser)
{
  g_auto(Hierarchy) self = {.parser = parser,
                            .skeleton = ft_skeleton_new(),
                            .joint = FT_NO_JOINT,
                            .names = g_hash_table_new(g_str_hash, g_str_equal)};

  if (!find_start(&self))
    return NULL;
  while (ft_bvh_find_word(parser) && !ft_bvh_is_at(parser, "MOTION") &&
         !ft_bvh_is_at(parser, "Frames")) {
    if (!read_statement(&self))
      return NULL;
  }

  if (self.skeleton->n_joints == 0)
    ft_bvh_fail(parser, FT_ERROR_FILE, line(&self), _("the hierarchy has no ROOT"));
  else if (self.joint != FT_NO_JOINT && !ft_bvh_find_word(parser))
    fail_cut_short(&self);
  else if (self.joint != FT_NO_JOINT)
    ft_bvh_warn(parser, "syntax", line(&self),
                _("a closing brace is missing; joint “%s” ends here"), open_joint_label(&self));

  if (self.n_skipped > 0)
    ft_bvh_warn(parser, "syntax", self.skipped_line,
                ngettext("skipped %d line that is not BVH, starting with “%s”",
                         "skipped %d lines that are not BVH, the first starting with “%s”",
                         self.n_skipped),
                self.n_skipped, self.skipped_word);
  return parser->error == NULL ? g_steal_pointer(&self.skeleton) : NULL;
}
