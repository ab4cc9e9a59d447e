"""Vectors, rotations and key-frame curves. X is left, Y up, Z forward; angles are in degrees."""

from __future__ import annotations

import math
from bisect import bisect_right
from dataclasses import dataclass


@dataclass(frozen=True)
class Vector:
    x: float = 0
    y: float = 0
    z: float = 0

    def __add__(self, other: Vector) -> Vector:
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vector) -> Vector:
        return self + other * -1

    def __mul__(self, factor: float) -> Vector:
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vector) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vector) -> Vector:
        return Vector(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vector:
        return self * (1 / self.length())

    def across(self, axis: Vector) -> Vector:
        """The part of this vector that is square to a unit axis."""
        return self - axis * self.dot(axis)

    def blend(self, other: Vector, weight: float) -> Vector:
        return self + (other - self) * weight


X, Y, Z = Vector(1, 0, 0), Vector(0, 1, 0), Vector(0, 0, 1)
AXES = {"X": X, "Y": Y, "Z": Z}


@dataclass(frozen=True)
class Rotation:
    """Where the three axes end up. `a @ b` applies `b` first."""

    x: Vector = X
    y: Vector = Y
    z: Vector = Z

    def apply(self, vector: Vector) -> Vector:
        return self.x * vector.x + self.y * vector.y + self.z * vector.z

    def __matmul__(self, other: Rotation) -> Rotation:
        return Rotation(self.apply(other.x), self.apply(other.y), self.apply(other.z))

    def inverse(self) -> Rotation:
        return Rotation(
            *(Vector(self.x.dot(axis), self.y.dot(axis), self.z.dot(axis)) for axis in (X, Y, Z))
        )

    def blend(self, other: Rotation, weight: float) -> Rotation:
        return aim(self.x.blend(other.x, weight), self.y.blend(other.y, weight))

    def euler_angles(self, order: str) -> tuple[float, float, float]:
        """Angles about the axes in `order` whose product, left to right, is this rotation."""
        first, second, third = (AXES[letter] for letter in order)
        handedness = first.cross(second).dot(third)
        column, row = self.apply(third), self.inverse().apply(first)
        return (
            math.degrees(math.atan2(-handedness * column.dot(second), column.dot(third))),
            math.degrees(math.asin(handedness * column.dot(first))),
            math.degrees(math.atan2(-handedness * row.dot(second), row.dot(first))),
        )


def about(axis: Vector, angle: float) -> Rotation:
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return Rotation(
        *(v + v.across(axis) * (cosine - 1) + axis.cross(v) * sine for v in (X, Y, Z)),
    )


def aim(x_direction: Vector, y_hint: Vector) -> Rotation:
    x = x_direction.unit()
    y = y_hint.across(x).unit()
    return Rotation(x, y, x.cross(y))


def orient(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Rotation:
    """Positive angles bow forward, turn to the left and lean to the left."""
    return about(Y, yaw) @ about(X, pitch) @ about(Z, -roll)


class Curve:
    """A cubic spline that never overshoots its keys, so that two equal keys hold exactly."""

    def __init__(self, keys: dict[float, float]) -> None:
        self.times = sorted(keys)
        self.values = [keys[time] for time in self.times]
        self.slopes = [0.0, *(self._slope(key) for key in range(1, len(keys) - 1)), 0.0]

    def _slope(self, key: int) -> float:
        before, after = (self.times[k + 1] - self.times[k] for k in (key - 1, key))
        incoming = (self.values[key] - self.values[key - 1]) / before
        outgoing = (self.values[key + 1] - self.values[key]) / after
        if incoming * outgoing <= 0:
            return 0
        parabolic = (incoming * after + outgoing * before) / (before + after)
        return min(parabolic, 3 * incoming, 3 * outgoing, key=abs)

    def __call__(self, time: float) -> float:
        key = min(max(bisect_right(self.times, time) - 1, 0), len(self.times) - 2)
        span = self.times[key + 1] - self.times[key]
        t = min(max((time - self.times[key]) / span, 0), 1)
        ease = (self.values[key + 1] - self.values[key]) * t * t * (3 - 2 * t)
        tangents = self.slopes[key] * (1 - t) - self.slopes[key + 1] * t
        return self.values[key] + ease + span * t * (1 - t) * tangents


class Track:
    """Three curves that share their key times."""

    def __init__(self, keys: dict[float, tuple[float, float, float]]) -> None:
        self.curves = [Curve({time: key[i] for time, key in keys.items()}) for i in range(3)]

    def vector(self, time: float) -> Vector:
        return Vector(*(curve(time) for curve in self.curves))

    def rotation(self, time: float) -> Rotation:
        """Reads the keys as pitch, yaw and roll."""
        return orient(*(curve(time) for curve in self.curves))


def wave(phase: float, peak: float = 0) -> float:
    """A cosine of period 1 that is highest at `peak`."""
    return math.cos(math.tau * (phase - peak))
