"""Draws the espresso machine's art, in white and black alone."""

from pathlib import Path

from easel.canvas import Canvas
from easel.font import glyphs
from easel.shapes import Mask, disc, moved, oval, rect

ART = Path(__file__).parent / "art"
INKS = {"on": "ffffff", "off": "000000"}
LETTERS = glyphs()


def save(name: str, width: int, height: int, on: Mask, off: Mask | None = None) -> None:
    canvas = Canvas(width, height, INKS)
    canvas.fill(off or set(), "off")
    canvas.fill(on, "on")
    canvas.save(ART / f"{name}.png")


def lettered(text: str) -> Mask:
    mask: Mask = set()
    x = 0
    for letter in text:
        mask |= moved(LETTERS[letter][0], x, 0)
        x += LETTERS[letter][1] + 1
    return mask


def doubled(mask: Mask) -> Mask:
    """Twice the size, with a quarter of a pixel moved at each corner to round it."""
    larger: Mask = set()
    for x, y in rect(0, 0, 8, 8):
        for i, j in rect(0, 0, 2, 2):
            dx, dy = 2 * i - 1, 2 * j - 1
            beside, above = (x + dx, y) in mask, (x, y + dy) in mask
            corner = beside == above != ((x - dx, y) in mask) == ((x, y - dy) in mask)
            if beside if corner else (x, y) in mask:
                larger.add((2 * x + i, 2 * y + j))
    return larger


def save_digits() -> None:
    page: Mask = set()
    lines = [
        'info face="digits" size=14 unicode=1',
        "common lineHeight=14 base=14 scaleW=132 scaleH=14 pages=1",
        'page id=0 file="digits.png"',
        "chars count=11",
    ]
    for place, digit in enumerate("0123456789."):
        mask, width = (rect(0, 11, 3, 3), 3) if digit == "." else (doubled(LETTERS[digit][0]), 12)
        page |= moved(mask, 12 * place, 0)
        lines.append(
            f"char id={ord(digit)} x={12 * place} y=0 width={width} height=14"
            f" xoffset=0 yoffset=0 xadvance={width + 2} page=0 chnl=15"
        )
    save("digits", 132, 14, page)
    (ART / "digits.fnt").write_text("\n".join(lines) + "\n")


def rounded(x: int, y: int, width: int, height: int, radius: int) -> Mask:
    corners = (
        disc(complex(x + across, y + down), radius)
        for across in (radius, width - radius)
        for down in (radius, height - radius)
    )
    middle = rect(x + radius, y, width - 2 * radius, height)
    return middle.union(rect(x, y + radius, width, height - 2 * radius), *corners)


def main() -> None:
    save_digits()
    words = (moved(lettered(word), 0, 9 * row) for row, word in enumerate(("HEAT", "BREW", "ENJOY")))
    save("words", 34, 25, set().union(*words))
    degree = rect(0, 0, 3, 3) - {(1, 1)}
    save("celsius", 10, 7, degree | moved(lettered("C"), 4, 0))

    # A glass seen from the side. The script fills it from behind, and the black hides the corners.
    outside = rounded(0, -8, 24, 28, 7)
    handle = oval(24 + 8j, 6, 6) - oval(24 + 8j, 4, 4) - outside
    glass = outside - rounded(2, -8, 20, 26, 5) | handle | rect(0, 21, 24, 2)
    save("cup", 30, 23, glass, rect(0, 10, 24, 10) - rounded(3, -8, 18, 25, 4))

    sway = [2, 3, 3, 2, 1, 0, 0, 1] * 2
    wisp = {(x + i, y) for y, x in enumerate(sway[:13]) for i in range(2)}
    save("steam", 18, 14, wisp | moved(wisp, 7, 1) | moved(wisp, 13, 0))


if __name__ == "__main__":
    main()
