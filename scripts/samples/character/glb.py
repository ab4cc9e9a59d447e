"""The GLB container: accessors, the buffer behind them, and the two chunks."""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..geometry import Vector

Json = dict[str, Any]

COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES, INDICES = 34962, 34963


def xyz(vector: Vector) -> list[float]:
    return [vector.x, vector.y, vector.z]


def tidy(numbers: Sequence[float]) -> list[float]:
    """Drops the last bits and the sign of zero, in which maths libraries differ."""
    return [round(number, 7) + 0 for number in numbers]


@dataclass
class Buffer:
    data: bytes = b""
    views: list[Json] = field(default_factory=list)
    accessors: list[Json] = field(default_factory=list)

    def add_view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.views.append(view | ({"target": target} if target else {}))
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def add(
        self,
        rows: Sequence[Sequence[float]],
        kind: str = "f",
        target: int | None = None,
        *,
        normalized: bool = False,
        bounded: bool = False,
    ) -> int:
        """Adds an accessor. `kind` is the struct module's letter for one component."""
        layout = struct.Struct(f"<{len(rows[0])}{kind}")
        data = b"".join(layout.pack(*tidy(row)) for row in rows)
        accessor: Json = {
            "bufferView": self.add_view(data, target),
            "componentType": COMPONENT_TYPES[kind],
            "count": len(rows),
            "type": SHAPES[len(rows[0])],
        }
        if normalized:
            accessor["normalized"] = True
        if bounded:
            columns = list(zip(*layout.iter_unpack(data), strict=True))
            accessor |= {"min": list(map(min, columns)), "max": list(map(max, columns))}
        self.accessors.append(accessor)
        return len(self.accessors) - 1

    def pack(self, document: Json) -> bytes:
        storage = {
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": len(self.data)}],
        }
        text = json.dumps(document | storage, separators=(",", ":")).encode("ascii")
        text += b" " * (-len(text) % 4)
        chunks = b"".join(
            struct.pack("<I4s", len(body), kind) + body
            for kind, body in ((b"JSON", text), (b"BIN\0", self.data))
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
