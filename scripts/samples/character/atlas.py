"""One texture, shared out in rectangles that are each painted by a function."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..geometry import Vector

SIZE = 256
# Each rectangle is painted this far beyond its ranges, so that filtering finds no neighbour.
MARGIN = 4
SUBPIXELS = [(x / 3 + 1 / 6, y / 3 + 1 / 6) for x in range(3) for y in range(3)]

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Span:
    """Lays the values from `first` to `last` over `length` pixels from `start`."""

    start: int
    length: int
    first: float = 0
    last: float = 1

    def pixels(self) -> range:
        return range(self.start, self.start + self.length)

    def value(self, pixel: float) -> float:
        share = (pixel - self.start - MARGIN) / (self.length - 2 * MARGIN)
        return self.first + share * (self.last - self.first)

    def coordinate(self, value: float) -> float:
        share = min(max((value - self.first) / (self.last - self.first), 0), 1)
        return (self.start + MARGIN + share * (self.length - 2 * MARGIN)) / SIZE


@dataclass(frozen=True)
class Patch:
    across: Span
    down: Span
    paint: Callable[[float, float], Colour]
    # From a point's position and how far round it is, to the arguments of `paint`.
    project: Callable[[Vector, float], tuple[float, float]] = lambda at, around: (around, at.y)

    def coordinates(self, position: Vector, around: float) -> tuple[float, float]:
        u, v = self.project(position, around)
        return self.across.coordinate(u), self.down.coordinate(v)

    def pixel(self, x: int, y: int) -> bytes:
        samples = [
            self.paint(self.across.value(x + dx), self.down.value(y + dy)) for dx, dy in SUBPIXELS
        ]
        return bytes(sum(channel) // len(samples) for channel in zip(*samples, strict=True))


def paint_rows(patches: Iterable[Patch]) -> list[list[bytes]]:
    rows = [[bytes(3)] * SIZE for _ in range(SIZE)]
    for patch in patches:
        for y in patch.down.pixels():
            for x in patch.across.pixels():
                rows[y][x] = patch.pixel(x, y)
    return rows
