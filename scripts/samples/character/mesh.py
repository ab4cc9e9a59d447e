"""Surfaces stretched over rows of points."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from ..geometry import Rotation, Vector
from .atlas import Colour, Patch
from .rig import mirror
from .weights import Weights, mix, swap_sides

Finish = Patch | Colour


@dataclass(eq=False)
class Point:
    position: Vector
    weights: Weights


@dataclass(frozen=True)
class Face:
    points: list[Point]
    # How far round from the front to the back each point is, from 0 to 1.
    arounds: list[float]
    finish: Finish


@dataclass
class Mesh:
    faces: list[Face] = field(default_factory=list)

    def sheet(self, rows: list[list[Point]], finish: Finish, arounds: list[float]) -> None:
        """Seen from outside, each row runs to the right and the next lies above it."""
        for below, above in pairwise(rows):
            for i, j in pairwise(range(len(below))):
                # Where a row is one point repeated, the quad becomes a triangle.
                corners = {below[i]: i, below[j]: j, above[j]: j, above[i]: i}
                self.faces.append(
                    Face(list(corners), [arounds[k] for k in corners.values()], finish)
                )

    def tube(self, rings: list[list[Point]], finish: Finish) -> None:
        """A ring of one point closes an end."""
        count = max(len(ring) for ring in rings)
        rows = [[ring[i % len(ring)] for i in range(count + 1)] for ring in rings]
        self.sheet(rows, finish, [2 * min(i, count - i) / count for i in range(count + 1)])

    def ball(
        self, centre: Vector, axes: Rotation, radii: Vector, bone: str, finish: Finish
    ) -> None:
        def point(x: float, y: float, z: float) -> Point:
            offset = Vector(x * radii.x, y * radii.y, z * radii.z)
            return Point(centre + axes.apply(offset), {bone: 1})

        rings = [
            [point(x * width, y, z * width) for x, z in circle(8)]
            for width, y in ((0.6, -0.8), (0.95, -0.3), (0.95, 0.3), (0.6, 0.8))
        ]
        self.tube([[point(0, -1, 0)], *rings, [point(0, 1, 0)]], finish)

    def points(self) -> list[Point]:
        return list(dict.fromkeys(point for face in self.faces for point in face.points))

    def add_right_half(self) -> None:
        """The halves share the points on the centre line, so that no seam shows."""
        twins = {
            point: Point(mirror(point.position), swap_sides(point.weights))
            for point in self.points()
            if abs(point.position.x) > 1e-6
        }
        self.faces += [
            Face([twins.get(p, p) for p in face.points[::-1]], face.arounds[::-1], face.finish)
            for face in self.faces
        ]

    def relax(self, points: list[Point], shape: float, weights: float) -> None:
        """Draws the points, and their weights, part of the way to their neighbours' mean."""
        neighbours = defaultdict(list)
        for face in self.faces:
            for point, following in pairwise([*face.points, face.points[0]]):
                neighbours[point].append(Point(following.position, following.weights))
        for point in points:
            mean = Point(Vector(), {})
            for count, other in enumerate(neighbours[point], 1):
                mean.position = mean.position.blend(other.position, 1 / count)
                mean.weights = mix(mean.weights, other.weights, 1 / count)
            point.position = point.position.blend(mean.position, shape)
            point.weights = mix(point.weights, mean.weights, weights)

    def normals(self) -> dict[Point, Vector]:
        sums: dict[Point, Vector] = defaultdict(Vector)
        for face in self.faces:
            a, b, c, d = (face.points[i].position for i in (0, 1, 2, -1))
            area = (c - a).cross(d - b)
            for point in face.points:
                sums[point] += area * area.length() ** -0.5
        return {point: total.unit() for point, total in sums.items()}


def circle(count: int, roundness: float = 1) -> list[tuple[float, float]]:
    """Pairs of x and z, from the front by way of the left. A roundness under 1 is squarer."""

    def swell(value: float) -> float:
        return math.copysign(math.pow(abs(round(value, 9)), roundness), value)

    angles = (math.tau * i / count for i in range(count))
    return [(swell(math.sin(angle)), swell(math.cos(angle))) for angle in angles]
