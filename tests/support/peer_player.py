"""peer_player.py ufbx|blender FILE TAKE OUT.json TIME…: plays a take with another program.

It runs in a process of its own, since Blender has its own Python packages and ufbx's wrapper
crashes when it is collected. Positions are in metres with Y up; times count from the take's start.
"""

import gc
import json
import os
import sys
from pathlib import Path

import numpy as np


def find_box(points):
    return [points.min(axis=0).tolist(), points.max(axis=0).tolist()] if len(points) else None


def play_with_ufbx(path, take, times):
    import ufbx

    held = []

    def hold(wrapper):
        held.append(wrapper)
        return wrapper

    scene = ufbx.load_file(path, target_unit_meters=1.0, target_axes=ufbx.axes_right_handed_y_up)
    stacks = {stack.name: hold(stack) for stack in hold(hold(scene).anim_stacks)}
    frames = []
    for time in times:
        stack = stacks[take]
        posed = hold(ufbx.evaluate_scene(scene, hold(stack.anim), stack.time_begin + time))
        joints = {hold(node).name: list(node.node_to_world.c3) for node in hold(posed.nodes)}
        frames.append({"joints": joints, "box": None})
    takes = {name: stack.time_end - stack.time_begin for name, stack in stacks.items()}
    return {"takes": takes, "fps": hold(scene.settings).frames_per_second, "frames": frames}, held


def play_with_blender(path, take, times):
    import bpy

    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = 30
    if path.endswith(".fbx"):
        bpy.ops.import_scene.fbx(filepath=path, anim_offset=0)
    else:
        bpy.ops.import_scene.gltf(filepath=path, disable_bone_shape=True)
    fps = scene.render.fps / scene.render.fps_base
    for thing in scene.objects:
        if thing.animation_data is None:
            continue
        thing.animation_data.use_nla = False
        for action in bpy.data.actions:
            if action.name == take or action.name.startswith(f"{thing.name}|{take}"):
                slots = [slot for slot in action.slots if slot.name_display == thing.name]
                thing.animation_data.action = action
                thing.animation_data.action_slot = (slots or action.slots)[0]

    def to_y_up(points):
        return np.array(points).reshape(-1, 3) @ np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])

    frames = []
    for time in times:
        frame, part = divmod(round(time * fps, 4), 1)
        scene.frame_set(int(frame), subframe=part)
        joints, skin = {}, []
        for thing in scene.objects:
            thing = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
            world = thing.matrix_world
            joints.setdefault(thing.name, to_y_up(world.translation)[0].tolist())
            for bone in thing.pose.bones if thing.type == "ARMATURE" else []:
                joints[bone.name] = to_y_up(world @ bone.head)[0].tolist()
            if thing.type == "MESH":
                skin += [world @ vertex.co for vertex in thing.data.vertices]
        frames.append({"joints": joints, "box": find_box(to_y_up(skin))})
    takes = {action.name: np.ptp(action.frame_range) / fps for action in bpy.data.actions}
    return {"takes": takes, "fps": fps, "frames": frames}, None


if __name__ == "__main__":
    gc.disable()
    reader, path, take, output, *times = sys.argv[1:]
    play = {"ufbx": play_with_ufbx, "blender": play_with_blender}[reader]
    played, _held = play(path, take, list(map(float, times)))
    Path(output).write_text(json.dumps(played))
    os._exit(0)
