"""Puts the parts together as one file."""

from . import boots, gltf_mesh, gltf_rig, hands, head, jumper, takes, trousers
from .glb import Buffer
from .mesh import Mesh

ASSET = {
    "version": "2.0",
    "generator": "Footing's make-samples",
    "copyright": "Footing contributors, MIT licence",
}
FLOOR_TOLERANCE = 0.003


def character() -> bytes:
    parts = (head, jumper, hands, trousers, boots)
    mesh = Mesh([face for part in parts for face in part.build().faces])
    points = mesh.points()
    buffer = Buffer()
    document = {"asset": ASSET} | gltf_rig.describe(buffer) | gltf_mesh.describe(buffer, mesh)
    animations = []
    for name, stances in (("Walk", takes.walking()), ("Wave", takes.waving())):
        for frame, stance in enumerate(stances):
            if abs(lowest := stance.lowest(points)) > FLOOR_TOLERANCE:
                raise ValueError(f"frame {frame} of {name} is {lowest:.4f} m off the floor")
        animations.append(gltf_rig.animation(buffer, name, stances))
    return buffer.pack(document | {"animations": animations})
