"""The arcade's art: a street at night, a car, a ball and a robot."""

import random
from pathlib import Path

from easel.canvas import Canvas
from easel.font import glyphs
from easel.shapes import (
    Mask,
    checkered,
    disc,
    grown,
    joint,
    line,
    moved,
    oval,
    polygon,
    rect,
    stroke,
    turn,
)

WIDTH, HEIGHT, ROOF, KERB = 214, 150, 72, 119
LINE = {"line": "140c28"}


def city() -> Canvas:
    sky = ["0c0c2c", "141440", "201c58", "34246c", "542c7c", "803888"]
    canvas = Canvas(WIDTH, ROOF, {ink: ink for ink in sky} | {
        "moon": "f0f4ff", "moon-": "b4bce8", "far": "382870", "near": "201848", "lit": "e8a860",
        "dim": "6058a8",
    })  # fmt: skip
    canvas.gradient(0, 11, sky)
    chance = random.Random(7)
    for i in range(40):
        canvas.fill({(chance.randrange(WIDTH), chance.randrange(40))}, "dim" if i % 4 else "moon")
    canvas.shade(disc(186 + 17j, 10) - disc(181 + 14j, 8.6), "moon", 1)
    for ink, tallest in (("far", 36), ("near", 22)):
        x = -3
        while x < WIDTH:
            width, top = chance.randrange(11, 20), ROOF - chance.randrange(tallest // 3, tallest)
            canvas.fill(rect(x, top, width, ROOF) | rect(x + 3, top - width % 3 * 2, 1, 4), ink)
            for spot in sorted(rect(0, 0, width // 3 - 1, 12)):
                if chance.random() < 0.22:
                    light = "lit" if ink == "near" and chance.random() < 0.5 else "dim"
                    canvas.fill(rect(x + 2 + spot[0] * 3, top + 3 + spot[1] * 4, 1, 2), light)
            x += width + chance.randrange(3)
    return canvas


def bricks(canvas: Canvas, left: int, top: int, width: int, height: int) -> None:
    area = rect(left, top, width, height)
    canvas.fill(area, "brick")
    canvas.fill({(x, y) for x, y in area if y % 4 == 3 or (x + y // 4 * 4) % 8 == 0}, "mortar")


def street() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT - ROOF, LINE | {
        "brick": "44285c", "mortar": "341e4c", "stone+": "a090d8", "stone": "605498",
        "stone-": "3c3468", "road": "1c1838", "paint": "d8b060", "room": "284878",
        "glow": "3878a0", "cyan": "60f0f0", "pink": "ff60b0", "gold": "ffe070",
    })  # fmt: skip
    kerb = KERB - ROOF
    bricks(canvas, 0, 0, WIDTH, kerb)
    canvas.shade(rect(-2, 0, WIDTH + 4, 4), "stone", 1)
    for side, left in enumerate((8, 148)):
        canvas.solid(rect(left - 1, 11, 60, 29), "stone", 1)
        canvas.fill(rect(left, 12, 58, 26), "room")
        canvas.fill(rect(left, 12, 58, 3) | checkered(rect(left, 15, 58, 2)), "glow")
        for i in range(4):
            x, ink = left + 3 + i * 14, ("cyan", "pink", "gold")[(i + side) % 3]
            canvas.fill(rect(x, 18, 10, 20) | rect(x - 1, 30, 12, 3), "line")
            canvas.fill(rect(x + 1, 19, 8, 1) | rect(x + 2, 22, 6, 6) | rect(x + 2, 31, 1, 1), ink)
            canvas.stamp(
                complex(x + 3, 23), ["#..#", "....", "#..#", ".##."][i % 2 :], {"#": "room"}
            )
    canvas.solid(rect(74, 7, 66, 15), "road")
    canvas.solid(rect(94, 26, 26, kerb - 26), "stone", 1)
    for x in (96, 108):
        canvas.fill(rect(x, 28, 10, 17), "glow")
        canvas.fill(line(x + 2 + 36j, x + 7 + 30j), "cyan")
    canvas.fill(rect(0, kerb, WIDTH, 40), "road")
    canvas.shade(rect(-2, kerb - 1, WIDTH + 4, 6), "stone")
    for x in range(0, WIDTH, 24):
        canvas.fill(rect(x + 4, 73, 13, 1), "paint")
        canvas.fill(rect(x, kerb, 1, 4), "stone-")
    for y in range(4):
        for x, ink in ((37, "room"), (107, "brick"), (177, "room")):
            canvas.fill(rect(x - 22 + y * 5, kerb + 7 + y * 3, 44 - y * 10, 1), ink)
    return canvas


def sign() -> Canvas:
    """Its halo is meant to be added to the wall behind."""
    canvas = Canvas(70, 19, {"haze": "38082c", "halo": "a01868", "tube": "ffd8f0"})
    font = glyphs()
    tubes: Mask = set().union(*(moved(font[c][0], 7 + i * 10, 6) for i, c in enumerate("ARCADE")))
    canvas.fill(grown(grown(grown(grown(tubes)))), "haze")
    canvas.fill(grown(tubes), "halo")
    canvas.fill(tubes, "tube")
    return canvas


def wall() -> Canvas:
    canvas = Canvas(
        18, 40, LINE | {"brick": "c85858", "mortar": "783050", "cap+": "e0d8ff", "cap": "9888c8"}
    )
    canvas.fill(rect(0, 2, 18, 38), "line")
    bricks(canvas, 1, 4, 16, 36)
    canvas.solid(rect(1, 1, 16, 3), "cap")
    return canvas


def car() -> Canvas:
    canvas = Canvas(62, 24, LINE | {
        "paint+": "fff0a0", "paint": "ffb830", "paint-": "d86c28", "glass": "284878",
        "shine": "78d0f0", "chrome": "d0d0f0", "lamp": "ffffff", "tail": "c02040",
    })  # fmt: skip
    cabin = polygon(10 + 10j, 19 + 1j, 35 + 1j, 44 + 10j)
    body = polygon(2 + 8j, 42 + 9j, 57 + 11j, 60 + 14j, 60 + 20j, 3 + 20j, 1 + 15j)
    canvas.solid(cabin | body | polygon(1 + 5j, 8 + 6j, 8 + 9j, 3 + 9j), "paint", 3)
    glass = polygon(14 + 9j, 20 + 3j, 34 + 3j, 40 + 9j) - rect(24, 0, 2, 12)
    canvas.fill(glass, "glass")
    canvas.fill(glass & (stroke([29 + 9j, 33 + 2j], [1, 1]) | line(19 + 8j, 22 + 3j)), "shine")
    canvas.fill(body & rect(0, 13, 62, 1), "line")
    canvas.fill(line(24 + 10j, 24 + 17j) | line(40 + 10j, 39 + 17j), "paint-")
    canvas.fill(rect(26, 11, 3, 1) | rect(56, 18, 5, 2) | rect(1, 18, 5, 2), "chrome")
    canvas.fill(rect(56, 13, 4, 3), "lamp")
    canvas.fill(rect(2, 10, 3, 3), "tail")
    canvas.fill((disc(14 + 20j, 7.4) | disc(48 + 20j, 7.4)) & rect(0, 0, 62, 21), "line")
    return canvas


def wheel() -> Canvas:
    canvas = Canvas(12, 12, LINE | {"tyre": "484068", "rim": "e0e0ff"})
    canvas.fill(disc(6 + 6j, 6), "tyre")
    canvas.fill(disc(6 + 6j, 4.2), "rim")
    for i in range(3):
        canvas.fill(disc(6 + 6j + 2.4 * turn(i * 120), 1.2), "line")
    return canvas


def beam() -> Canvas:
    """A cone of light to add, which the script tints for either end of the car."""
    inks = [f"{level:02x}" * 3 for level in (16, 34, 60, 96, 150)]
    canvas = Canvas(48, 16, {ink: ink for ink in inks})
    for i, ink in enumerate(inks):
        canvas.fill(polygon(6j, 48, 48 + 16j, 10j) & disc(8j, 48 - i * 10), ink)
    return canvas


def ball() -> Canvas:
    canvas = Canvas(
        16, 16, LINE | {"skin+": "ffc078", "skin": "ff8038", "skin-": "c84830", "seam": "682038"}
    )
    shape = disc(8 + 8j, 7)
    canvas.solid(shape, "skin")
    sides = (disc(center, 6.5) - disc(center, 5.5) for center in (-1 + 8j, 17.6 + 8j))
    canvas.fill(shape & rect(0, 8, 16, 1).union(*sides), "seam")
    return canvas


def robot(
    hip: complex,
    lean: float,
    feet: tuple[complex, complex],
    hands: tuple[complex, complex],
    face: str = "calm",
    flame: int = 0,
) -> Canvas:
    """It faces right. Its hip and feet count from (28, 38), and its hands from its chest."""
    canvas = Canvas(52, 40, LINE | {
        "shell+": "ffffff", "shell": "b8d0f0", "shell-": "7080c0", "trim+": "90fff0",
        "trim": "28c8c8", "trim-": "207898", "band": "ff5088", "flame": "ff9038",
        "spark": "fff0a0",
    })  # fmt: skip
    hip += 28 + 38j
    chest, head = hip - 6j * turn(lean), hip - 16j * turn(lean)

    def limb(root: complex, end: complex, bone: float, size: float) -> None:
        canvas.solid(stroke([root, joint(root, end, bone), end], [1.3] * 3), "shell", 1)
        canvas.solid(oval(end, size, 2.3), "trim", 1)

    if flame:
        for ink, size in (("flame", 3.4), ("spark", 1.6)):
            canvas.fill(
                stroke([chest - 6 + 2j, chest - 6 - flame * size / 3.4 + 3j], [size, 0.5]), ink
            )
    limb(chest, chest + hands[0], -5, 2.3)
    for foot in feet:
        limb(hip, foot + 28 + 36j, -5.5, 3.4)
    canvas.solid(oval(chest + 1j, 5.4, 6, lean), "shell")
    canvas.fill(disc(chest + 2 + 1j, 1.4), "band")
    head = complex(round(head.real), round(head.imag))
    canvas.solid(
        stroke([head - 6 - 3j, head - 10 - 4j + flame % 3 * 1j, head - 13 - 2j], [1, 1.2, 0.7]),
        "band",
    )
    skull = stroke([head - 2, head + 2], [6, 6])
    canvas.solid(skull, "shell")
    canvas.fill(skull & moved(rect(-9, -4, 18, 2), int(head.real), int(head.imag)), "band")
    canvas.fill(stroke([head + 1.5j, head + 5 + 1.5j], [2.5, 2.5]), "line")
    faces = {
        "calm": [".#...#.", ".#...#.", ".#...#."],
        "keen": ["#.....#", "###.###"],
        "dazed": ["#.#.#.#", ".#...#.", "#.#.#.#"],
    }
    canvas.stamp(head - 1, faces[face], {"#": "trim+"})
    limb(chest - 2, chest + hands[1], 5, 2.3)
    return canvas


def burst() -> Canvas:
    canvas = Canvas(24, 24, {"rim": "ff60b0", "core": "fff8c0"})
    for ink, size in (("rim", 1), ("core", 0.65)):
        canvas.fill(
            polygon(*(12 + 12j + size * (12, 4.5)[i % 2] * turn(i * 180 / 7) for i in range(14))),
            ink,
        )
    return canvas


def main() -> None:
    folder = Path(__file__).parent / "art"
    pictures = {
        draw.__name__: draw() for draw in (city, street, sign, wall, car, wheel, beam, ball, burst)
    }
    for i in range(2):
        pictures |= {
            f"stand{i}": robot((i - 11) * 1j, 4, (-5, 6), (10 - 1j, 4 + 3j)),
            f"kick{i}": robot(
                -12j, -28, (-1 - 2j, 13 - 11j), (11 - 3j, -5 + 6j), "keen", 14 + i * 4
            ),
            f"reel{i}": robot(
                -12j, -20 - i * 8, (3 - i * 3j, 9 - 6j + i * 3j), (11 - 4j, -8 - i * 3j), "dazed"
            ),
        }
    pictures["crouch"] = robot(-2 - 7j, 18, (-6, 6), (-8 + 1j, 5 + 3j), "keen")
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")


if __name__ == "__main__":
    main()
