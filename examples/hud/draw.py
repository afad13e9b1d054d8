"""Draws the HUD's icons and panels, and the airship and hills behind them."""

import math
from pathlib import Path

from paint import (
    WHITE,
    Canvas,
    disc,
    downwards,
    mix,
    outline,
    oval,
    overlap,
    polar,
    polygon,
    rectangle,
    stroke,
    union,
    without,
)

ART = Path(__file__).parent / "art"
ALPHAS = 15
WIDTH = 640


def draw_hills(
    name: str, height: int, waves: list[tuple[int, float, float]], firs: list[int]
) -> None:
    """Each wave is (crests, height, phase). Whole numbers of crests make the picture tile."""

    def ridge(x: float) -> float:
        return height * 0.4 + sum(
            size * math.sin(math.tau * crests * x / WIDTH + phase) for crests, size, phase in waves
        )

    hills = Canvas(WIDTH, height).fill(lambda x, y: (ridge(x) - y) * 0.8)
    for number, at in enumerate(firs):
        foot, tall = ridge(at) + 6, 26 + number * 7 % 15
        fir = polygon([(at, foot - tall), (at + tall / 4, foot), (at - tall / 4, foot)])
        hills.fill(lambda x, y: fir(x, y) if abs(x - at) < 12 else 1)
    hills.save(ART / f"{name}.png", ALPHAS)


def draw_scenery() -> None:
    def dusk(_: float, y: float) -> tuple[float, float, float]:
        return mix(mix((34, 30, 84), (190, 84, 128), y / 100), (255, 190, 124), (y - 70) / 90)

    Canvas(1, 224).wash(lambda x, y: 1, dusk).save(ART / "sky.png")
    sun = disc((80, 80), 44)
    Canvas(160, 160).glow(sun, 36, opacity=0.4).fill(sun).save(ART / "sun.png")
    draw_hills("far", 160, [(2, 26, 1), (5, 16, 0), (11, 5, 2)], [])
    draw_hills("middle", 130, [(1, 14, 3), (3, 18, 5), (7, 5, 1)], [])
    draw_hills(
        "near", 130, [(2, 10, 0), (3, 6, 2)], [40, 58, 73, 190, 206, 330, 349, 364, 384, 520, 537]
    )


def draw_airship() -> None:
    cream, red, wood = (255, 238, 208), (226, 72, 76), (62, 36, 66)
    ship = Canvas(168, 112)
    ship.fill(
        union(
            polygon([(8, 12), (26, 12), (50, 40), (14, 40)], 2),
            polygon([(8, 68), (26, 68), (50, 40), (14, 40)], 2),
        ),
        (170, 48, 72),
    )
    for top, bottom in ((62, 78), (94, 94), (126, 110)):
        ship.fill(stroke([(top, 64), (bottom, 90)], 1.2), wood)
    envelope = oval((92, 40), 72, 35)
    for depth, color in ((35, red), (25, cream), (9, red)):
        ship.fill(oval((92, 40), 72, depth), color)
    ship.fill(without(envelope, oval((98, 30), 76, 34)), (90, 30, 90), 0.3)
    ship.fill(overlap(oval((95, 86), 28, 20), rectangle(0, 88, 168, 112)), wood)
    for x in (84, 95, 106):
        ship.fill(disc((x, 95), 2.6), (255, 214, 120))
    ship.fill(stroke([(60, 93), (70, 93)], 2), wood).fill(oval((60, 93), 2.2, 11), cream, 0.7)
    ship.save(ART / "airship.png")


def draw_interface() -> None:
    star = polygon([polar((16, 17), 6.4 if i % 2 else 13, i * 36) for i in range(10)], 1.6)
    heart = union(
        disc((10.5, 12), 7.5),
        disc((21.5, 12), 7.5),
        polygon([(6, 16.4), (26, 16.4), (16, 27.5)], 1.2),
    )
    mark = union(stroke([(14, 10), (14, 15)], 3), disc((14, 20), 1.7))
    shapes = {
        "star": (32, 32, star),
        "heart": (32, 32, heart),
        "caution": (28, 26, without(polygon([(14, 4), (24.5, 22), (3.5, 22)], 2.4), mark)),
        "pill": (176, 40, rectangle(0, 0, 176, 40, 20)),
        "socket": (228, 24, rectangle(0, 0, 228, 24, 12)),
        "bar": (220, 16, rectangle(0, 0, 220, 16, 8)),
    }
    for name, (width, height, shape) in shapes.items():
        Canvas(width, height).fill(shape).save(ART / f"{name}.png", ALPHAS)

    card = rectangle(1, 1, 215, 231, 22)
    panel = Canvas(216, 232).fill(card, downwards(0, (44, 32, 84), 232, (24, 20, 56)), 0.94)
    panel.fill(outline(card, 1.5), WHITE, 0.22).save(ART / "panel.png")


def main() -> None:
    draw_scenery()
    draw_airship()
    draw_interface()


if __name__ == "__main__":
    main()
