"""The surface as glTF: a primitive for each material, and the texture."""

from ..geometry import Vector
from . import atlas, paint, png
from .atlas import Colour, Patch
from .glb import INDICES, VERTICES, Buffer, Json, xyz
from .mesh import Face, Mesh, Point
from .rig import BONES
from .weights import as_bytes

PLAIN_MATERIALS = {"Skin": paint.SKIN, "Trousers": paint.DENIM}
MATT = {"metallicFactor": 0, "roughnessFactor": 0.85}
LINEAR, LINEAR_MIPMAP_LINEAR = 9729, 9987

Vertex = tuple[Point, tuple[int, ...]]


def describe(buffer: Buffer, mesh: Mesh) -> Json:
    groups = [[face for face in mesh.faces if isinstance(face.finish, Patch)]]
    materials = [material("Painted", {"baseColorTexture": {"index": 0}})]
    for name, colour in PLAIN_MATERIALS.items():
        groups.append([face for face in mesh.faces if face.finish == colour])
        materials.append(material(name, {"baseColorFactor": linear(colour)}))
    normals = mesh.normals()
    primitives = [
        primitive(buffer, faces, normals) | {"material": index}
        for index, faces in enumerate(groups)
    ]
    patches = dict.fromkeys(face.finish for face in mesh.faces if isinstance(face.finish, Patch))
    image = buffer.add_view(png.encode(atlas.paint_rows(patches)))
    return {
        "meshes": [{"name": "Hiker", "primitives": primitives}],
        "materials": materials,
        "textures": [{"sampler": 0, "source": 0}],
        "samplers": [{"magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR}],
        "images": [{"name": "Hiker", "mimeType": "image/png", "bufferView": image}],
    }


def material(name: str, colour: Json) -> Json:
    return {"name": name, "pbrMetallicRoughness": colour | MATT}


def linear(colour: Colour) -> list[float]:
    """glTF's factors are linear, though its textures are in sRGB."""
    return [*(round(((channel / 255 + 0.055) / 1.055) ** 2.4, 4) for channel in colour), 1]


def corners(face: Face) -> list[Vertex]:
    if not isinstance(face.finish, Patch):
        return [(point, ()) for point in face.points]
    return [
        (
            point,
            tuple(round(round(c, 7) * 65535) for c in face.finish.coordinates(point.position, a)),
        )
        for point, a in zip(face.points, face.arounds, strict=True)
    ]


def primitive(buffer: Buffer, faces: list[Face], normals: dict[Point, Vector]) -> Json:
    vertices: dict[Vertex, int] = {}
    indices = []
    for face in faces:
        ring = [vertices.setdefault(corner, len(vertices)) for corner in corners(face)]
        # A mirrored face lists its points backwards, and this gives it the mirrored diagonal.
        if sum(point.position.x for point in face.points) < -1e-6:
            ring = ring[-1:] + ring[:-1]
        indices += [[ring[k]] for i in range(2, len(ring)) for k in (0, i - 1, i)]

    points = [point for point, _ in vertices]
    shares = [as_bytes(point.weights) for point in points]
    joints = [four([list(BONES).index(bone) for bone in share]) for share in shares]
    # As floats, since assimp 5.2 misreads bytes.
    weights = [[part / 255 for part in four(list(share.values()))] for share in shares]
    attributes = {
        "POSITION": buffer.add([xyz(p.position) for p in points], "f", VERTICES, bounded=True),
        "NORMAL": buffer.add([xyz(normals[p]) for p in points], "f", VERTICES),
        "JOINTS_0": buffer.add(joints, "B", VERTICES),
        "WEIGHTS_0": buffer.add(weights, "f", VERTICES),
    }
    if isinstance(faces[0].finish, Patch):
        coordinates = [uv for _, uv in vertices]
        attributes["TEXCOORD_0"] = buffer.add(coordinates, "H", VERTICES, normalized=True)
    return {"attributes": attributes, "indices": buffer.add(indices, "H", INDICES)}


def four(values: list[int]) -> list[int]:
    return [*values, 0, 0, 0][:4]
