"""What the benchmark has Blender do, in Blender's own Python.

blender_jobs.py convert IN.fbx OUT.glb
blender_jobs.py refine IN.glb OUT   writes OUT.glb and OUT.fbx, with about 30,000 vertices
"""

import importlib
import os
import sys

bpy = importlib.import_module("bpy")


def convert(source: str, output: str) -> None:
    bpy.ops.import_scene.fbx(filepath=source)
    bpy.ops.export_scene.gltf(filepath=output)


def refine(source: str, stem: str) -> None:
    bpy.ops.import_scene.gltf(filepath=source, disable_bone_shape=True)
    (body,) = (thing for thing in bpy.context.scene.objects if thing.type == "MESH")
    bpy.context.view_layer.objects.active = body
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.subdivide(number_cuts=3)
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.export_scene.gltf(filepath=f"{stem}.glb")
    bpy.ops.export_scene.fbx(filepath=f"{stem}.fbx", add_leaf_bones=False)


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = 30
{"convert": convert, "refine": refine}[sys.argv[1]](*sys.argv[2:])
# It can hang on its way out.
os._exit(0)
