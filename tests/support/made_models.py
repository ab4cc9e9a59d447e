"""Small models whose every position is plain arithmetic.

Each is an arm: Root is 1 m up, and Tip is 1 m along X from it. In one second Root turns a quarter
about Z, which lifts Tip to a height of 2 m. One triangle lies in the plane of the arm: two corners
go with Root, 0.25 m above and below it, and the third is Tip.
"""

import base64
import json
import re
import struct

import numpy as np

HALF = 0.5**0.5
CORNERS = [[0, 0.75, 0], [0, 1.25, 0], [1, 1, 0]]
TICKS = 46186158000
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
CODES = {"u1": 5121, "u2": 5123, "f4": 5126}


def split_glb(data):
    (size,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20 : 20 + size]), data[28 + size :]


def join_glb(document, binary):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


class Gltf:
    """Change `json`, and then write it."""

    def __init__(self):
        self.binary = b""
        self.json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}
        inverse_binds = np.tile(np.eye(4), (2, 1, 1))
        inverse_binds[:, 3, :3] = [[0, -1, 0], [-1, -1, 0]]
        attributes = {
            "POSITION": self.add(CORNERS),
            "JOINTS_0": self.add([[0] * 4, [0] * 4, [1, 0, 0, 0]], "u1"),
            "WEIGHTS_0": self.add([[1, 0, 0, 0]] * 3),
            "TEXCOORD_0": self.add([[0, 0], [0, 1], [1, 0]]),
        }
        self.primitive = {"attributes": attributes}
        self.sampler = {
            "input": self.add([[0], [1]]),
            "output": self.add([[0, 0, 0, 1], [0, 0, HALF, HALF]]),
        }
        self.channel = {"sampler": 0, "target": {"node": 0, "path": "rotation"}}
        self.json |= {
            "scenes": [{"nodes": [0, 2]}],
            "nodes": [
                {"name": "Root", "translation": [0, 1, 0], "children": [1]},
                {"name": "Tip", "translation": [1, 0, 0]},
                {"name": "Arm", "mesh": 0, "skin": 0, "translation": [5, 5, 5]},
            ],
            "meshes": [{"primitives": [self.primitive]}],
            "skins": [
                {"joints": [0, 1], "inverseBindMatrices": self.add(inverse_binds.reshape(2, 16))}
            ],
            "animations": [
                {"name": "Lift", "samplers": [self.sampler], "channels": [self.channel]}
            ],
        }

    def add_view(self, data):
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)}
        self.json["bufferViews"].append(view)
        self.binary += data + b"\0" * (-len(data) % 4)
        return len(self.json["bufferViews"]) - 1

    def add(self, rows, kind="f4"):
        rows = np.array(rows, "<" + kind)
        accessor = {"bufferView": self.add_view(rows.tobytes()), "componentType": CODES[kind]}
        self.json["accessors"].append(accessor | {"count": len(rows), "type": TYPES[rows.shape[1]]})
        return len(self.json["accessors"]) - 1

    def paint(self, uri):
        self.primitive["material"] = 0
        self.json["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]
        self.json["materials"][0]["doubleSided"] = True
        self.json |= {"textures": [{"source": 0}], "images": [{"uri": uri}]}

    def write(self, path, uri=None):
        buffer = {"byteLength": len(self.binary)}
        if path.suffix == ".gltf":
            own = "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
            path.write_text(json.dumps(self.json | {"buffers": [buffer | {"uri": uri or own}]}))
        else:
            path.write_bytes(join_glb(self.json | {"buffers": [buffer]}, self.binary))
        return path


def _array(name, values):
    return f"{name}: *{len(values)} {{\n a: {','.join(map(str, values))}\n}}"


def _shift(x, y):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1]


def make_fbx(version=7400, unit_cm=100, objects="", links="", root=""):
    """`root` holds more of Root's properties."""
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
 FBXVersion: {version}
}}
GlobalSettings: {{
 Properties70: {{
  P: "UpAxis", "int", "Integer", "",1
  P: "UnitScaleFactor", "double", "Number", "",{unit_cm}
  P: "TimeMode", "enum", "", "",6
 }}
}}
Objects: {{
 Model: 1, "Model::Root", "LimbNode" {{
  Properties70: {{
   P: "Lcl Translation", "Lcl Translation", "", "A",0,1,0
   {root}
  }}
 }}
 Model: 2, "Model::Tip", "LimbNode" {{
  Properties70: {{
   P: "Lcl Translation", "Lcl Translation", "", "A",1,0,0
  }}
 }}
 Model: 3, "Model::Arm", "Mesh" {{
 }}
 Geometry: 4, "Geometry::Arm", "Mesh" {{
  {_array("Vertices", np.ravel(CORNERS))}
  {_array("PolygonVertexIndex", [0, 1, -3])}
 }}
 Deformer: 5, "Deformer::", "Skin" {{
 }}
 Deformer: 6, "SubDeformer::", "Cluster" {{
  {_array("Indexes", [0, 1])}
  {_array("Weights", [1, 1])}
  {_array("Transform", _shift(0, -1))}
  {_array("TransformLink", _shift(0, 1))}
 }}
 Deformer: 7, "SubDeformer::", "Cluster" {{
  {_array("Indexes", [2])}
  {_array("Weights", [1])}
  {_array("Transform", _shift(-1, -1))}
  {_array("TransformLink", _shift(1, 1))}
 }}
 AnimationStack: 8, "AnimStack::Lift", "" {{
  Properties70: {{
   P: "LocalStart", "KTime", "Time", "",0
   P: "LocalStop", "KTime", "Time", "",{TICKS}
  }}
 }}
 AnimationLayer: 9, "AnimLayer::Base", "" {{
 }}
 AnimationCurveNode: 10, "AnimCurveNode::R", "" {{
 }}
 AnimationCurve: 11, "AnimCurve::", "" {{
  {_array("KeyTime", [0, TICKS])}
  {_array("KeyValueFloat", [0, 90])}
  {_array("KeyAttrFlags", [4])}
  {_array("KeyAttrDataFloat", [0, 0, 0, 0])}
  {_array("KeyAttrRefCount", [2])}
 }}
 {objects}
}}
Connections: {{
 C: "OO",1,0
 C: "OO",2,1
 C: "OO",3,0
 C: "OO",4,3
 C: "OO",5,4
 C: "OO",6,5
 C: "OO",7,5
 C: "OO",1,6
 C: "OO",2,7
 C: "OO",9,8
 C: "OO",10,9
 C: "OP",10,1, "Lcl Rotation"
 C: "OP",11,10, "d|Z"
 {links}
}}
"""


def _source(name, values, kind="float", stride=1, meaning="X"):
    tag = "Name" if kind == "name" else "float"
    parameters = "".join(f'<param name="{part}" type="{kind}"/>' for part in meaning.split())
    return f"""<source id="{name}">
<{tag}_array id="{name}-a" count="{len(values)}">{" ".join(map(str, values))}</{tag}_array>
<technique_common><accessor source="#{name}-a" count="{len(values) // stride}" stride="{stride}">
{parameters}</accessor></technique_common></source>"""


def _matrix(x, y, degrees=0):
    cos, sin = round(np.cos(np.radians(degrees)), 6), round(np.sin(np.radians(degrees)), 6)
    return [cos, -sin, 0, x, sin, cos, 0, y, 0, 0, 1, 0, 0, 0, 0, 1]


def make_dae():
    def node(name, x, y):
        numbers = " ".join(map(str, _matrix(x, y)))
        names = f'id="{name}" sid="{name}" name="{name}"'
        return f'<node {names} type="JOINT"><matrix sid="m">{numbers}</matrix>'

    poses = _matrix(0, 1) + _matrix(0, 1, 45) + _matrix(0, 1, 90)
    return f"""<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><contributor><copyright>© Footing contributors</copyright></contributor>
<unit meter="1"/><up_axis>Y_UP</up_axis></asset>
<library_geometries><geometry id="g" name="Arm"><mesh>
{_source("p", np.ravel(CORNERS), stride=3, meaning="X Y Z")}
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_controllers><controller id="c"><skin source="#g">
{_source("j", ["Root", "Tip"], "name", meaning="JOINT")}
{_source("b", _matrix(0, -1) + _matrix(-1, -1), "float4x4", 16, "TRANSFORM")}
{_source("w", [1], meaning="WEIGHT")}
<joints><input semantic="JOINT" source="#j"/>
<input semantic="INV_BIND_MATRIX" source="#b"/></joints>
<vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
<input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 1 0</v>
</vertex_weights></skin></controller></library_controllers>
<library_animations><animation id="Lift">
{_source("t", [0, 0.5, 1], meaning="TIME")}
{_source("o", poses, "float4x4", 16, "TRANSFORM")}
<sampler id="s"><input semantic="INPUT" source="#t"/>
<input semantic="OUTPUT" source="#o"/></sampler>
<channel source="#s" target="Root/m"/></animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
{node("Root", 0, 1)}{node("Tip", 1, 0)}</node></node>
<node id="Arm" name="Arm"><instance_controller url="#c"><skeleton>#Root</skeleton>
</instance_controller></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>
"""


def make_mesh_body(root, tip):
    """Without motion, and bound to two of Second Life's bones or volumes."""
    still = re.sub("<library_animations>.*</library_animations>", "", make_dae(), flags=re.S)
    return still.replace("Root", root).replace("Tip", tip)


def write_arm(path):
    if path.suffix in (".gltf", ".glb"):
        return Gltf().write(path)
    path.write_text({".fbx": make_fbx, ".dae": make_dae}[path.suffix](), encoding="utf-8")
    return path
