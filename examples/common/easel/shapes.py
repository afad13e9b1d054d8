"""Shapes as sets of pixels. A point is a complex number, x + yj, with y downwards."""

import cmath
import math
from collections.abc import Callable, Sequence

Pixel = tuple[int, int]
Mask = set[Pixel]


def turn(degrees: float) -> complex:
    """Multiplying by this turns a point clockwise."""
    return cmath.rect(1, math.radians(degrees))


class Frame:
    """Places points that count from an origin, on a part that is turned about it."""

    def __init__(self, origin: complex, degrees: float) -> None:
        self.origin, self.rotation = origin, turn(degrees)

    def __call__(self, point: complex) -> complex:
        return self.origin + point * self.rotation

    def each(self, *points: complex) -> list[complex]:
        return [self(point) for point in points]


def _covered(points: Sequence[complex], margin: float, inside: Callable[[complex], bool]) -> Mask:
    def span(values: list[float]) -> range:
        return range(math.floor(min(values) - margin), math.ceil(max(values) + margin) + 1)

    columns, rows = span([p.real for p in points]), span([p.imag for p in points])
    return {(x, y) for x in columns for y in rows if inside(complex(x + 0.5, y + 0.5))}


def rect(x: int, y: int, width: int, height: int) -> Mask:
    return {(x + i, y + j) for i in range(width) for j in range(height)}


def oval(center: complex, across: float, down: float, degrees: float = 0) -> Mask:
    def inside(point: complex) -> bool:
        local = (point - center) * turn(-degrees)
        return (local.real / across) ** 2 + (local.imag / down) ** 2 <= 1

    return _covered([center], max(across, down), inside)


def disc(center: complex, radius: float) -> Mask:
    return oval(center, radius, radius)


def polygon(*corners: complex) -> Mask:
    def inside(p: complex) -> bool:
        crossings = sum(
            (a.imag > p.imag) != (b.imag > p.imag)
            and p.real < a.real + (p.imag - a.imag) * (b - a).real / (b - a).imag
            for a, b in zip(corners, corners[1:] + corners[:1])
        )
        return crossings % 2 == 1

    return _covered(corners, 0, inside)


def stroke(points: Sequence[complex], radii: Sequence[float]) -> Mask:
    """A brush dragged through the points, with a radius at each."""
    mask: Mask = set()
    for a, b, first, last in zip(points, points[1:], radii, radii[1:]):
        steps = math.ceil(abs(b - a) * 2) + 1
        for i in range(steps + 1):
            mask |= disc(a + (b - a) * i / steps, first + (last - first) * i / steps)
    return mask


def line(a: complex, b: complex) -> Mask:
    steps = math.ceil(max(abs((b - a).real), abs((b - a).imag), 1))
    points = (a + (b - a) * i / steps for i in range(steps + 1))
    return {(math.floor(p.real), math.floor(p.imag)) for p in points}


def joint(root: complex, end: complex, bone: float) -> complex:
    """The knee or elbow between two bones of one length. Its sign says which way they bend."""
    half = (end - root) / 2
    bulge = math.sqrt(max(bone**2 - abs(half) ** 2, 0))
    return root + half + half / abs(half) * 1j * math.copysign(bulge, bone)


def moved(mask: Mask, dx: int, dy: int) -> Mask:
    return {(x + dx, y + dy) for x, y in mask}


def grown(mask: Mask) -> Mask:
    return mask.union(*(moved(mask, dx, dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))))


def checkered(mask: Mask) -> Mask:
    return {(x, y) for x, y in mask if (x + y) % 2 == 0}
