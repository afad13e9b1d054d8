"""A small painter for the examples' art. A shape is a signed distance: negative inside."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image

Point = tuple[float, float]
Color = tuple[float, float, float]
Shape = Callable[[float, float], float]
Paint = Color | Callable[[float, float], Color]

WHITE: Color = (255, 255, 255)


def clamp(value: float) -> float:
    return min(1.0, max(0.0, value))


def mix(a: Color, b: Color, share: float) -> Color:
    red, green, blue = (p + (q - p) * clamp(share) for p, q in zip(a, b))
    return red, green, blue


def downwards(top: float, upper: Color, bottom: float, lower: Color) -> Paint:
    return lambda _, y: mix(upper, lower, (y - top) / (bottom - top))


def polar(center: Point, radius: float, degrees: float) -> Point:
    """Clockwise from straight up."""
    angle = math.radians(degrees)
    return center[0] + radius * math.sin(angle), center[1] - radius * math.cos(angle)


def disc(center: Point, radius: float) -> Shape:
    return lambda x, y: math.dist((x, y), center) - radius


def oval(center: Point, across: float, down: float) -> Shape:
    def distance(x: float, y: float) -> float:
        u, v = (x - center[0]) / across, (y - center[1]) / down
        reach = math.hypot(u, v)
        return (
            (reach - 1) * reach / math.hypot(u / across, v / down) if reach else -min(across, down)
        )

    return distance


def rectangle(x0: float, y0: float, x1: float, y1: float, rounding: float = 0) -> Shape:
    def distance(x: float, y: float) -> float:
        dx, dy = max(x0 - x, x - x1) + rounding, max(y0 - y, y - y1) + rounding
        return math.hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - rounding

    return distance


def stroke(points: Sequence[Point], width: float) -> Shape:
    def to_segment(x: float, y: float, a: Point, b: Point) -> float:
        dx, dy = b[0] - a[0], b[1] - a[1]
        along = clamp(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy or 1))
        return math.hypot(x - a[0] - along * dx, y - a[1] - along * dy)

    return lambda x, y: min(to_segment(x, y, a, b) for a, b in zip(points, points[1:])) - width / 2


def polygon(points: Sequence[Point], rounding: float = 0) -> Shape:
    closed = [*points, points[0]]
    edge = stroke(closed, 0)

    def distance(x: float, y: float) -> float:
        crossings = sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in zip(closed, closed[1:])
        )
        return edge(x, y) * (-1 if crossings % 2 else 1) - rounding

    return distance


def outline(shape: Shape, width: float) -> Shape:
    return lambda x, y: abs(shape(x, y)) - width / 2


def union(*shapes: Shape) -> Shape:
    return lambda x, y: min(shape(x, y) for shape in shapes)


def overlap(*shapes: Shape) -> Shape:
    return lambda x, y: max(shape(x, y) for shape in shapes)


def without(shape: Shape, hole: Shape) -> Shape:
    return lambda x, y: max(shape(x, y), -hole(x, y))


class Canvas:
    """Starts clear. Colours are kept multiplied by alpha.

    `detail` is texels to a pixel. Edges stay a pixel soft, so they turn smoothly with no filter.
    """

    def __init__(self, width: int, height: int, detail: int = 1) -> None:
        self.width, self.height, self.detail = width * detail, height * detail, detail
        self.pixels = [[0.0] * 4 for _ in range(self.width * self.height)]

    def wash(self, cover: Callable[[float, float], float], paint: Paint = WHITE) -> "Canvas":
        for index, pixel in enumerate(self.pixels):
            x, y = (index % self.width + 0.5) / self.detail, (
                index // self.width + 0.5
            ) / self.detail
            alpha = clamp(cover(x, y))
            if alpha > 0:
                color = (*(paint(x, y) if callable(paint) else paint), 255)
                pixel[:] = [old + (new - old) * alpha for old, new in zip(pixel, color)]
        return self

    def fill(self, shape: Shape, paint: Paint = WHITE, opacity: float = 1) -> "Canvas":
        return self.wash(lambda x, y: clamp(0.5 - shape(x, y)) * opacity, paint)

    def glow(
        self, shape: Shape, reach: float, paint: Paint = WHITE, opacity: float = 1
    ) -> "Canvas":
        return self.wash(lambda x, y: clamp(1 - shape(x, y) / reach) ** 2 * opacity, paint)

    def save(self, path: Path, alphas: int = 129) -> None:
        """White art with 15 `alphas` fits 4 bits a texel, under the linear filter too."""
        data = bytearray()
        for *color, alpha in self.pixels:
            level = round(round(alpha / 255 * (alphas - 1)) * 255 / (alphas - 1))
            data += bytes([*(round(c * 255 / alpha) for c in color), level] if level else [0] * 4)
        Image.frombytes("RGBA", (self.width, self.height), bytes(data)).save(path, optimize=True)
