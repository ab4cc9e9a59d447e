/* One picture's worth of shapes and labels, ready to draw.
 *
 * Scene space has its origin on the floor under the figures and their height as its unit, so that
 * single precision serves a clip of any size, however far it has travelled. */
#pragma once

#include "ft-camera.h"
#include "ft-framing.h"
#include "ft-label.h"
#include "ft-rig2d.h"
#include "ft-sl-world.h"
#include "ft-verdict.h"

typedef struct {
  const FtStage *stage; /* NULL for no figure. */
  FtFraming framing;
  double frame;
  int laps; /* Times that it has played through already, carrying its travel on. */
  FtSlMix mix;
} FtActor;

void ft_actor_read_pose(const FtActor *self, FtTransform *pose);

/* The other one of a couple. It is drawn as flesh. */
typedef struct {
  FtActor actor;
  FtTransform place;        /* Of its stage, on the figure's. */
  const FtVerdict *verdict; /* May be NULL. It places its seat. */
} FtCompanion;

/* On the figure's stage. */
void ft_companion_read_pose(const FtCompanion *self, FtTransform *pose);

/* What to show. */
typedef struct {
  FtActor figure;
  FtActor ghost;
  FtCompanion companion;
  const FtVerdict *verdict; /* May be NULL, or lag behind the figure. */
  const FtRig2d *flat_rig;  /* Drawn in place of the figure, unless NULL. */
  gboolean shows_skeleton;  /* Through the figure. */
  FtCamera camera;
  const FtPalette *palette;
  int width, height;                    /* In logical pixels. */
  double covered_width, covered_height; /* The top left corner, which the figures keep out of. */
} FtShot;

/* Laid out as the shaders read it. */
typedef struct {
  float from[4], to[4]; /* Centre and radius. */
  FtColour colour;
  float from_sweep[4], to_sweep[4]; /* How far each end is drawn out either way, to make a slab. */
} FtSceneCapsule;

typedef struct {
  float centre[4]; /* Of its top. */
  float along[4];  /* From there to an edge; then its thickness. */
  float across[4]; /* To the next edge; then the height that it goes down to at most. */
  FtColour colour;
} FtSceneBlock;

typedef enum {
  FT_LAYER_FIGURE,
  FT_LAYER_GHOST,
  FT_LAYER_MARKS,  /* Pressed flat on the ground. */
  FT_LAYER_GUIDES, /* Unlit, in front of everything. */
  FT_N_LAYERS,
} FtLayer;

typedef struct {
  FtLens lens;
  const FtPalette *palette;
  int width, height;
  GArray *layers[FT_N_LAYERS]; /* Of FtSceneCapsule. */
  guint n_ghost_capsules;      /* The first of its layer, which cast a shadow. */
  GArray *blocks;              /* Of FtSceneBlock. */
  GArray *labels;
  FtModel *model;  /* The figure, in place of its layer; or NULL. */
  FtAffine *binds; /* Where each of its binds takes it. */
  guint8 *dims;    /* Whether each is left to other animations. */

  FtVec3 origin;        /* On the stage. */
  FtVec3 carried;       /* How far earlier laps have taken the figure over the floor. */
  double unit;          /* Metres. */
  double fitted_height; /* Of the picture before any zoom, in metres. */
  gboolean edge_on;
  double cell;  /* Of the grid, in metres. */
  double reach; /* From the origin to the furthest shadow, in scene space. */
  vec3 to_sun;

  /* Planes in scene space: the rise along X and along Z, and the height at the origin. */
  vec3 underfoot;  /* What the feet tread on now. */
  vec3 sunk_below; /* Under this, flesh takes the warning colour. */
} FtScene;

FtScene *ft_scene_new(const FtShot *shot);
void ft_scene_free(FtScene *self);

/* For the files that compose a scene. Positions and radii are in metres on the stage. */
void ft_scene_place(const FtScene *self, FtVec3 point, double radius, float out[4]);
void ft_scene_add_capsule(FtScene *self, FtLayer layer, FtVec3 from, double from_radius, FtVec3 to,
                          double to_radius, FtColour colour);

void ft_scene_add_flesh(FtScene *self, FtLayer layer, const FtStage *stage, const FtTransform *pose,
                        FtVec3 shift);
void ft_scene_add_skin(FtScene *self, const FtStage *stage, const FtTransform *pose);
void ft_scene_add_companion(FtScene *self, const FtCompanion *companion);

/* `label`'s own x and y are pixels from where `at` is seen. */
void ft_scene_add_label(FtScene *self, FtVec3 at, const char *text, FtLabel label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FtScene, ft_scene_free)
