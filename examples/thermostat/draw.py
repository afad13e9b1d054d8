"""Draws the thermostat's art: white shapes of 4 bits a texel, which the script tints."""

from pathlib import Path

from paint import Canvas, disc, polar, polygon, rectangle, stroke, union, without

ART = Path(__file__).parent / "art"
ALPHAS = 15


def main() -> None:
    # A tenth of the scale: 27 degrees about a hub that lies far below the picture.
    hub = (22, 92)
    ticks = (
        stroke([polar(hub, 77, a), polar(hub, 89, a)], 3) for a in (-10.125, -3.375, 3.375, 10.125)
    )
    Canvas(44, 20).fill(union(*ticks)).save(ART / "ticks.png", ALPHAS)

    needle = polygon([(8, 3), (11.5, 35), (4.5, 35)], 1.5)
    Canvas(16, 40).fill(needle).save(ART / "needle.png", ALPHAS)

    flame = union(disc((7, 11.5), 5.5), polygon([(7.5, 1.2), (11.4, 9), (2.6, 9.2)], 0.5))
    core = union(disc((7, 13.5), 2.3), polygon([(7, 8.6), (9, 12.4), (5, 12.4)]))
    Canvas(14, 18).fill(without(flame, core)).save(ART / "flame.png", ALPHAS)

    Canvas(88, 28).fill(rectangle(0, 0, 88, 28, 14)).save(ART / "pill.png", ALPHAS)


if __name__ == "__main__":
    main()
