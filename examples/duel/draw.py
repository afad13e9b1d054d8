"""The duel's art: a bridge at sunset, and the two who meet on it."""

import math
import random
from pathlib import Path

import fox
import toad
from easel.canvas import Canvas
from easel.font import save_font
from easel.shapes import Mask, disc, line, oval, polygon, rect, stroke, turn

WIDTH, HEIGHT = 220, 156  # a little more than shows, so that the view can shake


def ridge(base: float, height: float, seed: int) -> Mask:
    def top(x: int) -> int:
        peaks = sum(abs(math.sin(x / span + seed * span)) * span / 46 for span in (29, 12, 5))
        valley = 0.45 + abs(x - WIDTH / 2) / WIDTH * 1.4
        return round(base - height * (1.25 - peaks) * valley)

    return {(x, y) for x in range(WIDTH) for y in range(top(x), HEIGHT)}


def valley() -> Canvas:
    sky = ["2c2058", "482868", "703478", "a0447c", "d05c78", "f08474", "ffb07c"]
    land = {"sun": "fff0c0", "halo": "ffd494", "far": "c8648c", "mid": "90487c", "near": "5c3468"}
    canvas = Canvas(WIDTH, HEIGHT, {ink: ink for ink in sky} | land)
    canvas.gradient(0, 14, sky)
    scatter = random.Random(4)
    canvas.fill({(scatter.randrange(WIDTH), scatter.randrange(44)) for _ in range(26)}, sky[5])
    slits = {(x, y) for x in range(WIDTH) for y in (80, 86, 91, 92, 96, 97)}
    canvas.fill(disc(110 + 76j, 33) - slits, "halo")
    canvas.fill(disc(110 + 75j, 30) - slits, "sun")
    canvas.fill(ridge(108, 46, 1), "far")
    canvas.fill(ridge(118, 36, 2), "mid")
    for floor in range(4):
        y, half = 96 - floor * 8, 11 - floor * 1.5
        canvas.fill(rect(196 + floor // 2, y - 2, 9 - floor // 2 * 2, 16), "near")
        eaves = [
            -half - 1 - 3j,
            -half + 3 - 2j,
            -6j,
            half - 3 - 2j,
            half + 1 - 3j,
            half - 1,
            1 - half,
        ]
        canvas.fill(polygon(*(200.5 + y * 1j + p for p in eaves)), "near")
    canvas.fill(rect(200, 60, 1, 8) | ridge(128, 26, 3), "near")
    for floor in range(4):
        canvas.fill(rect(200, 97 - floor * 8, 1, 2), "halo")
    return canvas


def bridge() -> Canvas:
    canvas = Canvas(WIDTH, 52, {
        "line": "241430", "rail+": "e86c58", "rail": "8c2c48", "rail-": "5c2040", "cap": "e8a854",
        "plank+": "d89068", "plank": "a86458", "plank-": "74404c", "beam": "3c2040",
    })  # fmt: skip
    for y in (7, 15):
        canvas.shade(rect(-2, y, WIDTH + 4, 3), "rail", 1)
    for x in range(4, WIDTH, 42):
        canvas.shade(rect(x - 1, 4, 4, 20), "rail")
        canvas.fill(disc(x + 1 + 2.5j, 2.2), "cap")
    canvas.fill(rect(0, 23, WIDTH, 18), "plank")
    canvas.fill(polygon(94 + 23j, 126 + 23j, 142 + 41j, 78 + 41j), "plank+")
    for i in range(-12, 13):
        canvas.fill(line(110 + i * 10.5 + 23j, 110 + i * 15 + 41j), "plank-")
    canvas.fill(rect(0, 23, WIDTH, 1), "plank-")
    canvas.fill(rect(0, 44, WIDTH, 8), "beam")
    canvas.solid(rect(-2, 41, WIDTH + 4, 5), "rail")
    for x in range(5, WIDTH, 21):
        canvas.fill(rect(x, 43, 1, 1), "cap")
    return canvas


def cloud() -> Canvas:
    canvas = Canvas(64, 9, {"cloud": "e87c84", "cloud-": "ffc494"})
    canvas.shade(
        oval(32 + 6.5j, 32, 2) | oval(26 + 4j, 15, 3.5) | oval(42 + 5j, 10, 2.6), "cloud", 1
    )
    return canvas


def leaf() -> Canvas:
    canvas = Canvas(5, 5, {"r": "e8483c", "o": "ffa04c"})
    canvas.stamp(0, ["..o..", "o.oo.", "rooor", ".rrr.", "..r.."], {"r": "r", "o": "o"})
    return canvas


def spark() -> Canvas:
    canvas = Canvas(32, 32, {"rim": "ffb040", "core": "ffffff"})
    for ink, size in (("rim", 1), ("core", 0.68)):
        rays = (16 + 16j + size * (16, 4, 10, 4)[i % 4] * turn(i * 22.5) for i in range(16))
        canvas.fill(polygon(*rays), ink)
    return canvas


def shadow() -> Canvas:
    canvas = Canvas(40, 6, {"shadow": "24143070"})
    canvas.fill(oval(20 + 3j, 20, 3), "shadow")
    return canvas


def gauge() -> Canvas:
    canvas = Canvas(88, 11, {"line": "241430", "rim+": "ffe898", "rim": "e8b454", "rim-": "a86c3c"})
    canvas.solid(stroke([5.5 + 5.5j, 82.5 + 5.5j], [4.5, 4.5]), "rim", 1)
    canvas.fill(rect(4, 3, 80, 5), "line")
    return canvas


def main() -> None:
    folder = Path(__file__).parent / "art"
    for draw in (valley, bridge, cloud, leaf, spark, shadow, gauge):
        draw().save(folder / f"{draw.__name__}.png")
    save_font(folder / "pixel.fnt")
    fox.save(folder / "fox.json")
    toad.save(folder / "toad")


if __name__ == "__main__":
    main()
