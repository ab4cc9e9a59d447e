/* The objects of an FBX file, their properties and connections: what the files of its reader share.
 */
#pragma once

#include "ft-fbx-tree.h"
#include "ft-model-builder.h"

typedef struct FtFbxObject FtFbxObject;
typedef struct FtFbxLink FtFbxLink;

/* From an object to one that holds it. */
struct FtFbxLink {
  FtFbxObject *held, *holder;
  const FtFbxRecord *record;
  const FtFbxLink *next_held, *next_holder; /* Of the same holder, and of the same held. */
};

struct FtFbxObject {
  gint64 id;
  const FtFbxRecord *record;
  const FtFbxRecord *properties, *defaults;
  const FtFbxLink *first_held, *first_holder; /* In the file's order. */
  int index; /* In the model, of a node, material or image that has been read; else −1. */
};

/* A node's own transform, in parts. */
typedef struct {
  FtVec3 values[3]; /* By FtChannelKind; these are what curves change. */
  FtVec3 rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
  FtQuat pre_rotation, post_rotation;
  FtEulerOrder order;
  int inheritance;
} FtFbxNode;

typedef struct {
  FtFbxTree *tree;
  GArray *objects, *links;
  GArray *nodes;      /* FtFbxNodes, by the model's. */
  GPtrArray *holders; /* Their objects. */
  double ticks_per_second, rate;
} FtFbxScene;

FtFbxScene *ft_fbx_scene_new(FtReading *reading, GBytes *bytes);
void ft_fbx_scene_free(FtFbxScene *self);

/* A record at the top of the file. */
const FtFbxRecord *ft_fbx_get_section(const FtFbxScene *self, const char *name);

/* Without its class. */
char *ft_fbx_dup_name(const FtFbxScene *self, const FtFbxObject *object);

/* `kind` is its record's name. `class` may be NULL. */
gboolean ft_fbx_is(const FtFbxScene *self, const FtFbxObject *object, const char *kind,
                   const char *class);

/* The first such object that this holds, or that holds this; else NULL. */
FtFbxObject *ft_fbx_find_held(const FtFbxScene *self, const FtFbxObject *holder, const char *kind,
                              const char *class);
FtFbxObject *ft_fbx_find_holder(const FtFbxScene *self, const FtFbxObject *held, const char *kind);

/* Whether a link is to this property of its holder. */
gboolean ft_fbx_link_is_to(const FtFbxScene *self, const FtFbxLink *link, const char *property);

/* An object's own, or else its template's. */
double ft_fbx_get_property(const FtFbxScene *self, const FtFbxObject *object, const char *name,
                           double fallback);
FtVec3 ft_fbx_get_vector(const FtFbxScene *self, const FtFbxObject *object, const char *name,
                         double fallback);

/* Degrees about X, Y and Z, applied in the reverse of `order`. */
FtQuat ft_fbx_turn(const FtEulerOrder *order, FtVec3 degrees);
extern const FtEulerOrder ft_fbx_usual_order;

/* The properties that curves set: a node's, by FtChannelKind, and a curve node's, by axis. */
extern const char *const ft_fbx_channels[3];
extern const char *const ft_fbx_axes[3];

/* Adds the model's nodes. */
gboolean ft_fbx_read_nodes(FtFbxScene *self, FtReading *reading);

/* `values` has three for each node, to stand for its own. */
void ft_fbx_pose(const FtFbxScene *self, const FtModel *model, FtVec3 (*values)[3],
                 FtAffine *world);

/* Takes come before the choice of joints, and meshes after it. */
gboolean ft_fbx_read_takes(const FtFbxScene *self, FtReading *reading);
gboolean ft_fbx_read_meshes(const FtFbxScene *self, FtReading *reading);

/* The model's material for an object, which may be NULL. */
int ft_fbx_read_material(const FtFbxScene *self, FtReading *reading, FtFbxObject *object);
