"""Draws the radio's art. Most of it is white, and the script tints it."""

import math
import random
from pathlib import Path

import portraits
from lettering import lettering
from paint import Canvas, disc, downwards, mix, outline, polar, rectangle, stroke, union

ART = Path(__file__).parent / "art"
ALPHAS = 16

SMALL_LABELS = {
    "surface": "SURFACE",
    "seabed": "SEABED",
    "signal": "SIGNAL",
    "mhz": "MHZ",
    "channel": "DUPLEX 02",
}
LARGE_LABELS = {
    "title": "DEEP LINK",
    "odile": "ODILE",
    "biscuit": "BISCUIT",
    "message": "FOUND THE WRECK. IT IS FULL OF SARDINES.",
}


def draw_labels() -> None:
    for name, text in SMALL_LABELS.items():
        shape = lettering(text, 1.5, 1.5, 1.5, 10, 1.2)
        Canvas(len(text) * 10, 12).fill(shape).save(ART / f"{name}.png", ALPHAS)
    for name, text in LARGE_LABELS.items():
        shape = lettering(text, 2, 2, 2, 13, 2)
        Canvas(len(text) * 13, 16).fill(shape).save(ART / f"{name}.png", ALPHAS)
    digits = lettering("0123456789", 6, 7, 5, 32, 4)
    Canvas(320, 44).glow(digits, 4, opacity=0.3).fill(digits).save(ART / "digits.png", ALPHAS)


def draw_dial() -> None:
    hub = (80, 80)
    bezel = Canvas(160, 160)
    for step in range(60):
        major = step % 5 == 0
        tick = stroke(
            [polar(hub, 68 if major else 72, step * 6), polar(hub, 77, step * 6)],
            2 if major else 1.2,
        )
        bezel.fill(tick, opacity=1 if major else 0.5)
    bezel.save(ART / "bezel.png", ALPHAS)

    hub = (60, 60)

    def grip(x: float, y: float) -> float:
        return math.dist((x, y), hub) - 56.5 - 1.3 * math.cos(24 * math.atan2(y - 60, x - 60))

    knob = Canvas(120, 120, detail=2).fill(grip, (112, 138, 176)).fill(disc(hub, 50), (18, 26, 46))
    knob.fill(disc(hub, 47), (36, 50, 80)).fill(outline(disc(hub, 18), 1.2), (58, 78, 112))
    knob.fill(stroke([(60, 20), (60, 34)], 5), (255, 190, 96)).save(ART / "knob.png", 5)


def draw_effects() -> None:
    night = downwards(0, (8, 12, 28), 224, (10, 34, 54))
    Canvas(1, 224).wash(lambda x, y: 1, night).save(ART / "night.png")
    Canvas(96, 96).glow(disc((48, 48), 0), 48).save(ART / "glow.png")
    Canvas(1, portraits.HEIGHT).wash(lambda x, y: y % 2 < 1).save(ART / "scanlines.png")

    dice = random.Random(2)
    snow = Canvas(96, 176).wash(
        lambda x, y: 1, lambda x, y: mix((10, 18, 34), (120, 170, 200), dice.randrange(4) ** 2 / 9)
    )
    snow.save(ART / "snow.png")

    bars = union(*(rectangle(i * 12, 20 - i, i * 12 + 8, 24, 1) for i in range(16)))
    Canvas(192, 24).fill(bars, lambda x, y: mix((255, 170, 80), (96, 232, 240), x // 12 / 15)).save(
        ART / "bars.png", 3
    )


def main() -> None:
    portraits.operator().save(ART / "operator.png")
    portraits.diver().save(ART / "diver.png")
    draw_labels()
    draw_dial()
    draw_effects()


if __name__ == "__main__":
    main()
