#include "ft-mesh-body.h"

#include "ft-bind-pose.h"
#include "ft-model-builder.h"
#include "ft-sl-skeleton.h"

/* After a first node that stands it up come the bones, and then the volumes. */
#define FIRST_BONE 1
#define FIRST_VOLUME (FIRST_BONE + FT_SL_N_BONES)

/* Only the proper names count, since "hip" and "head" are any rig's. */
static int
find_second_life_node(const char *name)
{
  int bone = ft_sl_find_bone(name);

  if (bone != FT_NO_JOINT && g_str_has_suffix(name, ft_sl_bones[bone].name))
    return FIRST_BONE + bone;
  for (int i = 0; i < FT_SL_N_VOLUMES; i++) {
    if (g_str_equal(ft_sl_volumes[i].name, name))
      return FIRST_VOLUME + i;
  }
  return FT_NO_NODE;
}

static void
build_second_life_nodes(FtReading *reading)
{
  FtModel *model = reading->asset->model;

  g_array_set_size(model->nodes, 0);
  ft_build_node(reading, "Avatar", FT_NO_NODE, ft_affine_from_turn(ft_up_get_turn_to_y(FT_UP_Z), 1),
                0);
  for (const FtSlBone *bone = ft_sl_bones; bone < ft_sl_bones + FT_SL_N_BONES; bone++) {
    FtAffine local = FT_AFFINE_IDENTITY;

    local.origin = ft_vec3(bone->position[0], bone->position[1], bone->position[2]);
    ft_build_node(reading, bone->name, FIRST_BONE + bone->parent, local, 0);
  }
  for (const FtSlVolume *volume = ft_sl_volumes; volume < ft_sl_volumes + FT_SL_N_VOLUMES; volume++)
    ft_build_node(reading, volume->name, FIRST_BONE + ft_sl_find_bone(volume->bone),
                  ft_sl_volume_get_frame(volume), 0);
  for (int i = FIRST_BONE; i < (int)model->nodes->len; i++)
    ft_model_get_node(model, i)->is_joint = TRUE;
}

/* What hangs on another name, such as an attachment point's, goes with the bone above it. */
static void
rebind(const FtModel *model, FtBind *bind, double metres_per_unit)
{
  const FtNode *node = ft_model_get_node(model, bind->node);

  while (find_second_life_node(node->name) == FT_NO_NODE && node->parent != FT_NO_NODE) {
    bind->to_node = ft_affine_multiply(node->stored, bind->to_node);
    node = ft_model_get_node(model, node->parent);
  }
  bind->node = MAX(find_second_life_node(node->name), FIRST_BONE);

  /* A volume's scale goes into its binds, since Blender misplaces a skin on scaled bones. */
  FtAffine scale = ft_affine_from_scale(metres_per_unit);

  for (FtAxis axis = FT_X; axis <= FT_Z && bind->node >= FIRST_VOLUME; axis++)
    scale.axes[axis].at[axis] *= ft_sl_volumes[bind->node - FIRST_VOLUME].scale[axis];
  bind->to_node = ft_affine_multiply(scale, bind->to_node);
}

gboolean
ft_model_fit_to_second_life(FtReading *reading)
{
  FtModel *model = reading->asset->model;
  /* A COLLADA file's unit is the scale of its first node. */
  double metres_per_unit = ft_vec3_length(ft_model_get_node(model, 0)->stored.axes[0]);
  guint n_known = 0;

  for (guint i = 0; i < model->binds->len; i++)
    n_known += find_second_life_node(
                   ft_model_get_node(model, ft_model_get_bind(model, i)->node)->name) != FT_NO_NODE;
  if (2 * n_known <= model->binds->len)
    return TRUE;

  for (guint i = 0; i < model->binds->len; i++)
    rebind(model, ft_model_get_bind(model, i), metres_per_unit);
  build_second_life_nodes(reading);
  if (reading->error != NULL || !ft_model_find_bind_pose(model))
    return ft_reading_fail_at(reading, "skin");
  /* Opened by itself, it stands as it was modelled. */
  for (int i = 0; i < (int)model->nodes->len; i++)
    ft_model_get_node(model, i)->stored = ft_model_get_node(model, i)->rest;
  model->fits_second_life = TRUE;
  return TRUE;
}

FtSkin *
ft_mesh_body_new_skin(FtModel *model)
{
  FtSkin *skin = ft_skin_new(model);
  FtAffine axes = FT_AFFINE_IDENTITY;

  for (FtAxis axis = FT_X; axis <= FT_Z; axis++)
    axes.axes[axis] = ft_sl_to_bvh_axes(ft_vec3_along(axis, 1).at);
  skin->space = ft_affine_multiply(axes, ft_affine_invert(ft_model_get_node(model, 0)->stored));
  for (int bone = 0; bone < FT_SL_N_BONES; bone++)
    skin->pins[FIRST_BONE + bone] = (FtPin){bone, axes};
  for (int i = 0; i < FT_SL_N_VOLUMES; i++)
    skin->pins[FIRST_VOLUME + i] =
        (FtPin){ft_sl_find_bone(ft_sl_volumes[i].bone),
                ft_affine_multiply(axes, ft_sl_volume_get_frame(&ft_sl_volumes[i]))};
  return skin;
}

static int
find_joint_node(const FtModel *self, const char *name)
{
  for (int i = 0; i < (int)self->nodes->len; i++) {
    if (ft_model_get_node(self, i)->is_joint && g_str_equal(ft_model_get_node(self, i)->name, name))
      return i;
  }
  return FT_NO_NODE;
}

/* A bone that only the part has, such as one of a skirt, goes with the one above it. */
static gboolean
add_binds(FtModel *self, const FtModel *part)
{
  for (guint i = 0; i < part->binds->len; i++) {
    FtBind bind = *ft_model_get_bind(part, i);
    const FtNode *node = ft_model_get_node(part, bind.node);

    while ((bind.node = find_joint_node(self, node->name)) == FT_NO_NODE) {
      if (node->parent == FT_NO_NODE)
        return FALSE;
      bind.to_node = ft_affine_multiply(node->rest, bind.to_node);
      node = ft_model_get_node(part, node->parent);
    }
    g_array_append_val(self->binds, bind);
  }
  return TRUE;
}

static void
add_paint(FtModel *self, const FtModel *part)
{
  for (guint i = 0; i < part->materials->len; i++) {
    FtMaterial material = g_array_index(part->materials, FtMaterial, i);

    material.name = g_strdup(material.name);
    material.image += material.image != FT_NO_IMAGE ? (int)self->images->len : 0;
    g_array_append_val(self->materials, material);
  }
  for (guint i = 0; i < part->images->len; i++) {
    const FtTexture *image = &g_array_index(part->images, FtTexture, i);

    g_array_append_vals(self->images,
                        &(FtTexture){g_strdup(image->name), g_bytes_ref(image->bytes)}, 1);
  }
}

static void
add_surface(FtModel *self, const FtModel *part, guint first_bind)
{
  int first_piece = (int)self->pieces->len;

  for (guint i = 0; i < part->pieces->len; i++) {
    FtPiece piece = g_array_index(part->pieces, FtPiece, i);

    piece.name = g_strdup(piece.name);
    piece.mesh += first_piece;
    piece.material += (int)self->materials->len;
    piece.first_vertex += self->vertices->len;
    piece.first_index += self->indices->len;
    g_array_append_val(self->pieces, piece);
  }
  for (guint i = 0; i < part->indices->len; i++)
    g_array_append_vals(self->indices,
                        &(guint32){g_array_index(part->indices, guint32, i) + self->vertices->len},
                        1);
  for (guint i = 0; i < part->vertices->len; i++) {
    FtSkinVertex vertex = *ft_model_get_vertex(part, i);

    vertex.first_influence += self->influences->len;
    g_array_append_val(self->vertices, vertex);
  }
  for (guint i = 0; i < part->influences->len; i++) {
    FtInfluence influence = g_array_index(part->influences, FtInfluence, i);

    influence.bind += first_bind;
    g_array_append_val(self->influences, influence);
  }
}

static void
add_credits(FtModel *self, const FtModel *part)
{
  g_autofree char *own = g_steal_pointer(&self->copyright);

  if (own == NULL || part->copyright == NULL || g_str_equal(own, part->copyright))
    self->copyright = g_strdup(own != NULL ? own : part->copyright);
  else
    self->copyright = g_strjoin("; ", own, part->copyright, NULL);
  for (guint i = 0; i < part->credits->len; i++)
    g_ptr_array_add(self->credits, g_strdup(part->credits->pdata[i]));
}

gboolean
ft_model_add_part(FtModel *self, const FtModel *part)
{
  guint first_bind = self->binds->len;

  if (self->fits_second_life != part->fits_second_life || !add_binds(self, part))
    return FALSE;
  add_surface(self, part, first_bind);
  add_paint(self, part);
  add_credits(self, part);
  /* It would hold only the first part. */
  g_clear_pointer(&self->document, g_bytes_unref);
  return ft_model_find_bind_pose(self);
}
