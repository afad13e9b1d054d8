"""Windfall's art. It is compiled into checked-in C, so the scenery is a few small tiles."""

import math
from pathlib import Path

from easel.canvas import Canvas
from easel.font import save_font
from easel.shapes import disc, line, oval, polygon, rect, stroke, turn

HEDGEHOG = {
    "line": "30203c", "spine+": "b07c5c", "spine": "7c5048", "spine-": "58384c", "face": "ffe4b8",
    "face-": "e0ac88", "cheek": "ff8c84", "wicker+": "ffe08c", "wicker": "e0a44c",
    "wicker-": "a86838",
}  # fmt: skip
FRUIT = {
    "line": "30203c", "red+": "ff9078", "red": "e83c48", "red-": "a82450", "gold+": "fff8c0",
    "gold": "ffd038", "gold-": "e08c28", "burr+": "b890e0", "burr": "7050a8", "burr-": "483478",
    "leaf": "98dc58", "white": "ffffff",
}  # fmt: skip


def hedgehog(stride: float = 0, bob: int = 0, eye: str = "open") -> Canvas:
    """He faces right, with his feet at (14, 26)."""
    canvas = Canvas(36, 28, HEDGEHOG)
    body = complex(15, 18 + bob)
    for x, swing in ((10, stride), (20, -stride)):
        canvas.solid(oval(complex(x + swing, 25 - (swing > 2)), 2.4, 1.4), "face-")
    points = (body + (8, 15)[i % 2] * turn(136 + i * 15) for i in range(13))
    back = oval(body + 1, 9, 6) | polygon(
        body, *(complex(p.real, 0.8 * p.imag + 4 + bob) for p in points)
    )
    canvas.solid(back, "spine")
    for at in (-8 - 1j, -3 - 3j, -4 + 2j, 1 - 1j):
        canvas.fill(line(body + at, body + at - 2 - 1j), "spine+")
    snout = polygon(body + 7 - 4j, body + 17 + 0j, body + 16 + 2.5j, body + 7 + 6j)
    canvas.solid(oval(body + 7 + 1j, 6, 5.4) | snout, "face", 1)
    canvas.solid(disc(body + 3 - 4j, 1.6), "cheek")
    canvas.fill(disc(body + 16.5, 1.6), "line")
    canvas.fill(rect(20, 20 + bob, 3, 1), "cheek")
    eyes = {"open": [".##", ".##", ".##"], "glad": [".##.", "#..#"]}
    canvas.stamp(body + 7 - 2j, eyes[eye], {"#": "line"})
    rim = complex(14, 4 + bob + (eye == "glad"))
    basket = polygon(rim - 10, rim + 10, rim + 7 + 7j, rim - 7 + 7j)
    canvas.solid(basket, "wicker", 1)
    canvas.fill({(x, y) for x, y in basket if (x // 2 + (y - bob) // 2) % 2}, "wicker-")
    canvas.solid(stroke([rim - 10, rim + 10], [1.2, 1.2]), "wicker", 1)
    return canvas


def curled(degrees: float) -> Canvas:
    canvas = Canvas(36, 28, HEDGEHOG)
    center = 16 + 15j
    canvas.solid(
        polygon(*(center + (7.5, 12)[i % 2] * turn(degrees + i * 18) for i in range(20))),
        "spine",
        3,
    )
    canvas.solid(oval(center + 2 + 2j, 5, 4), "face", 1)
    canvas.stamp(center - 2, ["#.....#", ".#...#.", "#..#..#"], {"#": "line"})
    return canvas


def fruit(kind: str) -> Canvas:
    canvas = Canvas(14, 14, FRUIT)
    if kind == "burr":
        canvas.solid(polygon(*(7 + 7j + (4, 7)[i % 2] * turn(i * 22.5) for i in range(16))), "burr")
        canvas.stamp(4 + 5j, ["w....w", "ww..ww", "......", "..##.."], {"w": "white", "#": "line"})
        return canvas
    if kind == "apple":
        canvas.solid(oval(5.6 + 8.2j, 4, 4.6) | oval(8.4 + 8.2j, 4, 4.6), "red")
    else:
        canvas.solid(stroke([7 + 4.5j, 7 + 6j, 7 + 9j], [2, 2.6, 4.2]), "gold")
    canvas.stamp(6, ["..ll.", "#lll.", "#....", "#...."], {"#": "line", "l": "leaf"})
    canvas.fill(rect(4 if kind == "apple" else 5, 6 if kind == "apple" else 7, 1, 2), "white")
    return canvas


def heart() -> Canvas:
    canvas = Canvas(10, 9, FRUIT)
    canvas.solid(
        disc(3 + 3j, 2.2) | disc(7 + 3j, 2.2) | polygon(1 + 4j, 9 + 4j, 5 + 8.6j), "red", 1
    )
    return canvas


def sky() -> Canvas:
    inks = ["58b8d8", "78cce0", "a0e0e0", "c8f0dc", "f0f8d0", "fff0b8"]
    canvas = Canvas(1, 48, {ink: ink for ink in inks})
    for i, ink in enumerate(inks):
        canvas.fill(rect(0, 8 + i * 6 if i else 0, 1, 48), ink)
    return canvas


def hills() -> Canvas:
    """Its mirror image continues it."""
    canvas = Canvas(
        80, 26, {"far": "a8dcb4", "near+": "b4e08c", "near": "84c884", "tree": "5cac7c"}
    )
    canvas.fill(oval(6 + 26j, 52, 25), "far")
    for x, y, size in ((34, 11, 3), (42, 8, 4), (12, 17, 2.6)):
        canvas.fill(disc(complex(x + 0.5, y), size) | rect(x, y, 1, 9), "tree")
    canvas.shade(oval(80 + 32j, 80, 20), "near")
    return canvas


def leaves() -> Canvas:
    canvas = Canvas(40, 32, {
        "deep": "1c4c50", "dark+": "388860", "dark": "28685c", "leaf+": "a8dc60", "leaf": "58ac54",
        "leaf-": "388860",
    })  # fmt: skip
    canvas.fill(rect(0, 0, 40, 22), "deep")
    clumps = (
        (0, 21, 10, "dark"),
        (20, 20, 9, "dark"),
        (10, 9, 10, "leaf"),
        (30, 11, 10, "leaf"),
        (20, -2, 9, "leaf"),
        (0, -1, 8, "leaf"),
    )
    for x, y, size, ink in clumps:
        for center in (complex(x + wrap, y) for wrap in (-40, 0, 40)):
            tufts = (disc(center + (size - 3) * turn(i * 45 + x), 3.4) for i in range(8))
            canvas.shade(disc(center, size - 2).union(*tufts), ink, 3)
            if ink == "leaf":
                for at in (-4 - 1j, 2 + 2j, 1 - 4j):
                    canvas.stamp(center + at, ["#.#", ".#."], {"#": "leaf+"})
    return canvas


def trunk() -> Canvas:
    canvas = Canvas(16, 76, {"bark+": "b88460", "bark": "845850", "bark-": "58384c"})
    width = [round(5 + ((y - 34) / 14) ** 2 + math.sin(y / 5) * 0.6) for y in range(76)]
    canvas.shade({(x, y) for y in range(76) for x in range(-2, width[y])}, "bark", 1)
    for x, y in ((2, 10), (1, 30), (3, 44), (5, 60), (1, 58)):
        canvas.fill(rect(x, y, 1, 9), "bark-")
    return canvas


def grass() -> Canvas:
    canvas = Canvas(
        40,
        20,
        {
            "grass+": "b8e868",
            "grass": "68bc54",
            "grass-": "389058",
            "soil": "58384c",
            "petal": "fff8e0",
        },
    )
    canvas.fill(rect(0, 14, 40, 6), "soil")
    for x in range(40):
        top, bottom = (2, 0, 2, 3, 1, 3, 2, 3)[x % 8], 14 + (0, 1, 2, 2, 1)[x % 5]
        canvas.fill(rect(x, top, 1, bottom + 2 - top), "grass-")
        canvas.fill(rect(x, top, 1, bottom - top), "grass")
        canvas.fill(rect(x, top, 1, 2), "grass+")
    canvas.stamp(7 + 8j, [".p.", "pgp", ".p."], {"p": "petal", "g": "grass+"})
    canvas.stamp(24 + 9j, ["#.#.#", ".###."], {"#": "grass-"})
    return canvas


def main() -> None:
    folder = Path(__file__).parent / "art"
    pictures = {draw.__name__: draw() for draw in (heart, sky, hills, leaves, trunk, grass)}
    pictures |= {kind: fruit(kind) for kind in ("apple", "pear", "burr")}
    pictures |= {
        "stand": hedgehog(), "breathe": hedgehog(bob=1), "glad": hedgehog(bob=1, eye="glad"),
        "run0": hedgehog(3, -1), "run1": hedgehog(-3, -1), "curl0": curled(0), "curl1": curled(18),
    }  # fmt: skip
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")
    save_font(folder / "pixel.fnt")


if __name__ == "__main__":
    main()
