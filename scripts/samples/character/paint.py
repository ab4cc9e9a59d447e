"""The colours, in sRGB, and the patterns. Heights and lengths are in metres."""

import math

from ..geometry import Vector, orient
from .atlas import Colour, Patch, Span
from .rig import ARM, SHOULDER

SKIN = (226, 168, 128)
BLUSH = (226, 150, 120)
INK = (48, 32, 30)
LIPS = (140, 62, 52)
CHESTNUT = (88, 52, 34)
RUST = (204, 78, 48)
DARK_RUST = (172, 60, 40)
CREAM = (244, 232, 208)
MUSTARD = (232, 172, 52)
DARK_MUSTARD = (208, 146, 40)
DENIM = (58, 86, 116)
LEATHER = (142, 92, 52)
DARK_LEATHER = (104, 64, 38)
RUBBER = (56, 50, 48)

# The hat is pushed back on the head.
HAT_CENTRE = Vector(0, 1.592, -0.002)
HAT_AXES = orient(pitch=-19)


def face(x: float, y: float) -> Colour:
    def within(centre_x: float, centre_y: float, width: float, height: float) -> bool:
        return math.hypot((abs(x) - centre_x) / width, (y - centre_y) / height) < 1

    if math.hypot(abs(x - 0.003) - 0.039, y - 1.5595) < 0.003:
        return CREAM
    if within(0.039, 1.554, 0.0095, 0.013):
        return INK
    if within(0.041, 1.585 - 12 * (abs(x) - 0.039) ** 2, 0.018, 0.0036):
        return CHESTNUT
    if within(0, 1.488 + 13 * x * x, 0.031, 0.0036):
        return LIPS
    return BLUSH if within(0.06, 1.521, 0.016, 0.012) else SKIN


def rib(around: float, count: int, light: Colour, dark: Colour) -> Colour:
    return light if (around * count + 0.25) % 1 < 0.5 else dark


def body(around: float, y: float) -> Colour:
    if y < 0.948 or y > 1.404:
        return rib(around, 20, RUST, DARK_RUST)
    zigzag = 0.026 * (abs(around * 10 % 1 - 0.5) * 2 - 0.5)
    if abs(y - 1.165) < 0.036:
        return DENIM if abs(y - 1.165 - zigzag) < 0.011 else CREAM
    return MUSTARD if 0.048 < abs(y - 1.165) < 0.06 else RUST


def sleeve(_around: float, along: float) -> Colour:
    if along > 0.44:
        return DARK_RUST
    if abs(along - 0.37) < 0.014:
        return CREAM
    return MUSTARD if 0.024 < abs(along - 0.37) < 0.034 else RUST


def boot(around: float, y: float) -> Colour:
    if y < 0.032:
        return RUBBER
    if y < 0.041:
        return MUSTARD
    if y > 0.204:
        return RUST if abs(y - 0.232) < 0.005 else CREAM
    if around < 0.13 and 0.103 < y < 0.188:
        return CREAM if around < 0.11 and (y - 0.106) % 0.021 < 0.007 else DARK_LEATHER
    return DARK_LEATHER if y > 0.188 else LEATHER


def hat(around: float, height: float) -> Colour:
    return rib(around, 14, MUSTARD, DARK_MUSTARD) if height < 0.043 else MUSTARD


FACE = Patch(Span(0, 128, -0.085, 0.085), Span(0, 128, 1.62, 1.46), face, lambda p, _: (p.x, p.y))
BODY = Patch(Span(128, 128), Span(0, 160, 1.45, 0.9), body)
BOOT = Patch(Span(0, 96), Span(128, 128, 0.26, 0), boot)
SLEEVE = Patch(
    Span(96, 32),
    Span(128, 128, 0.2, 0.5),
    sleeve,
    lambda p, around: (around, (Vector(abs(p.x), p.y, p.z) - SHOULDER).dot(ARM.x)),
)
HAT = Patch(
    Span(128, 128),
    Span(160, 64, 0.13, 0),
    hat,
    lambda p, around: (around, (p - HAT_CENTRE).dot(HAT_AXES.y)),
)
HAIR = Patch(Span(128, 64), Span(224, 32, 1.7, 1.4), lambda _u, _v: CHESTNUT)
BOBBLE = Patch(Span(192, 64), Span(224, 32, 1.8, 1.6), lambda _u, _v: CREAM)
