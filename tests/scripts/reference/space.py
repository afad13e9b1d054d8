"""Vectors, rotations and light."""

import math

from .approx import ONE, ZERO, Approx, cosine_and_sine

Vector = tuple[Approx, ...]
Matrix = tuple[Vector, ...]  # rows

SUN: Vector = (ZERO, ONE, ZERO)
# Origins are only known this well, which matters to the ray from a light that is close by.
ORIGIN_TOLERANCE = 1 / 16


def dot(a: Vector, b: Vector) -> Approx:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def turned(rotation: Matrix | None, vector: Vector) -> Vector:
    return tuple(dot(row, vector) for row in rotation) if rotation else vector


def product(a: Matrix | None, b: Matrix) -> Matrix:
    return tuple(tuple(dot(row, column) for column in zip(*b)) for row in a) if a else b


def rotation_by(xangle: Approx, yangle: Approx, angle: Approx) -> Matrix:
    cos, sin = cosine_and_sine(-xangle)
    about_x = (ONE, ZERO, ZERO), (ZERO, cos, -sin), (ZERO, sin, cos)
    cos, sin = cosine_and_sine(-yangle)
    about_y = (cos, ZERO, sin), (ZERO, ONE, ZERO), (-sin, ZERO, cos)
    cos, sin = cosine_and_sine(angle)
    about_z = (cos, -sin, ZERO), (sin, cos, ZERO), (ZERO, ZERO, ONE)
    return product(product(about_x, about_y), about_z)


def ray(light: Vector, target: Vector) -> Vector:
    offset = [to - source for source, to in zip(light, target)]
    length = math.hypot(*(part.value for part in offset))
    doubt = 2 * (sum(part.slack for part in offset) + ORIGIN_TOLERANCE)
    if length <= doubt:
        return (Approx(0, 1),) * 3
    return tuple(Approx(part.value / length, doubt / length) for part in offset)


def gloss(normal: Vector, direction: Vector, gain: float) -> Approx:
    reflected_z = direction[2] - (dot(direction, normal) * normal[2]).times(2)
    return (Approx(128) - reflected_z.times(gain)).clamped(0, 256)


def diffuse(normal: Vector, direction: Vector) -> Approx:
    cosine = (-dot(normal, direction)).clamped(-1, 1)
    ends = (max(cosine.low, -1), min(cosine.high, 1))
    return Approx.between(*(256 * (1 - math.acos(end) / math.pi) for end in ends))
