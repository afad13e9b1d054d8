"""Draws six emblems, each on a face of the cube and all but one on a card, and the room's lights."""

from pathlib import Path

from paint import (
    Canvas,
    Color,
    Shape,
    disc,
    downwards,
    mix,
    outline,
    overlap,
    polar,
    polygon,
    rectangle,
    stroke,
    union,
    without,
)

ART = Path(__file__).parent / "art"
PAPER: Color = (255, 248, 232)
HUB = (0, 0)

# Each lies about (0, 0), and reaches about 28 from it.
EMBLEMS: list[tuple[Color, Shape]] = [
    (
        (244, 88, 92),
        union(disc((-11, -8), 14), disc((11, -8), 14), polygon([(-20, 0), (20, 0), (0, 22)], 2)),
    ),
    (
        (250, 164, 52),
        union(
            disc(HUB, 13),
            *(stroke([polar(HUB, 20, a), polar(HUB, 26, a)], 5) for a in range(0, 360, 45)),
        ),
    ),
    (
        (56, 188, 136),
        without(overlap(disc((-11, -11), 34), disc((11, 11), 34)), stroke([(-24, 24), (7, -7)], 3)),
    ),
    ((52, 156, 240), union(disc((0, 8), 18), polygon([(0, -26), (14, -1), (-14, -1)], 1))),
    ((144, 108, 240), without(disc((2, 0), 25), disc((14, -8), 21))),
    ((236, 96, 180), polygon([polar((0, 2), 12 if i % 2 else 26, i * 36) for i in range(10)], 2)),
]


def placed(shape: Shape, x0: float, y0: float, scale: float) -> Shape:
    return lambda x, y: shape((x - x0) / scale, (y - y0) / scale) * scale


def blank_card(color: Color) -> Canvas:
    return Canvas(72, 100).fill(rectangle(1, 1, 71, 99, 8), color)


def draw_back() -> None:
    gold = (244, 200, 116)
    back = blank_card((52, 48, 128)).fill(outline(rectangle(6.5, 6.5, 65.5, 93.5, 4), 1), gold)
    for angle in range(0, 360, 15):
        ray = stroke([polar((36, 50), 19, angle), polar((36, 50), 60, angle)], 1)
        back.fill(overlap(ray, rectangle(10, 10, 62, 90, 2)), gold, 0.45)
    back.fill(outline(disc((36, 50), 15), 1.6), gold).fill(
        polygon([(36, 40), (43, 50), (36, 60), (29, 50)]), gold
    )
    back.save(ART / "back.png")


def main() -> None:
    for number, (color, emblem) in enumerate(EMBLEMS):
        face = (
            Canvas(96, 96)
            .wash(lambda x, y: 1, mix(color, PAPER, 0.45))
            .fill(rectangle(3, 3, 93, 93, 8), color)
        )
        face.fill(placed(emblem, 48, 48, 1.05), PAPER).save(ART / f"face{number}.png")
    for number, (color, emblem) in enumerate(EMBLEMS[:5]):
        pips = union(
            placed(emblem, 36, 50, 0.8), placed(emblem, 12, 13, 0.22), placed(emblem, 60, 87, 0.22)
        )
        blank_card(PAPER).fill(pips, color).save(ART / f"card{number}.png")
    draw_back()
    Canvas(1, 224).wash(lambda x, y: 1, downwards(0, (10, 10, 26), 224, (36, 30, 66))).save(
        ART / "room.png"
    )
    bulb = disc((64, 64), 7)
    Canvas(128, 128).glow(bulb, 57, opacity=0.3).glow(bulb, 14, opacity=0.6).fill(bulb).save(
        ART / "lamp.png"
    )


if __name__ == "__main__":
    main()
