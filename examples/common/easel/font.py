"""A bold pixel font with an outline, saved as a BMFont."""

from pathlib import Path

from .canvas import Canvas
from .shapes import Mask, moved

PALETTE = {"line": "1c1230", "face": "ffffff", "foot": "d4cce4"}

# A row of characters, and under it their glyphs, with a space between each two.
GLYPHS = {
    "ABCDEFGHIJKLM": """
        .####. #####. .####. #####. ###### ###### .####. ##..## #### ....## ##..## ##... ##...##
        ##..## ##..## ##..## ##..## ##.... ##.... ##..## ##..## .##. ....## ##.##. ##... ###.###
        ##..## ##..## ##.... ##..## ##.... ##.... ##.... ##..## .##. ....## ####.. ##... #######
        ###### #####. ##.... ##..## #####. #####. ##.### ###### .##. ....## ###... ##... ##.#.##
        ##..## ##..## ##.... ##..## ##.... ##.... ##..## ##..## .##. ##..## ####.. ##... ##...##
        ##..## ##..## ##..## ##..## ##.... ##.... ##..## ##..## .##. ##..## ##.##. ##... ##...##
        ##..## #####. .####. #####. ###### ##.... .##### ##..## #### .####. ##..## ##### ##...##
    """,
    "NOPQRSTUVWXYZ": """
        ##..## .####. #####. .####. #####. .##### ###### ##..## ##..## ##...## ##..## ##..## ######
        ###.## ##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##...## ##..## ##..## ....##
        ###### ##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##...## .####. ##..## ...##.
        ##.### ##..## #####. ##..## #####. .####. ..##.. ##..## ##..## ##.#.## ..##.. .####. ..##..
        ##..## ##..## ##.... ##..## ##.##. ....## ..##.. ##..## ##..## ####### .####. ..##.. .##...
        ##..## ##..## ##.... ##.##. ##..## ....## ..##.. ##..## .####. ###.### ##..## ..##.. ##....
        ##..## .####. ##.... .##.## ##..## #####. ..##.. .####. ..##.. ##...## ##..## ..##.. ######
    """,
    "0123456789": """
        .####. ..##.. .####. #####. ...##. ###### .####. ###### .####. .####.
        ##..## .###.. ##..## ....## ..###. ##.... ##.... ....## ##..## ##..##
        ##..## ..##.. ....## ....## .####. #####. ##.... ...##. ##..## ##..##
        ##..## ..##.. ..###. .####. ##.##. ....## #####. ..##.. .####. .#####
        ##..## ..##.. .##... ....## ###### ....## ##..## ..##.. ##..## ....##
        ##..## ..##.. ##.... ....## ...##. ##..## ##..## ..##.. ##..## ....##
        .####. ###### ###### #####. ...##. .####. .####. ..##.. .####. .####.
    """,
    " !?.-+": """
        ... ## .####. .. .... ......
        ... ## ##..## .. .... ..##..
        ... ## ....## .. .... ..##..
        ... ## ..###. .. #### ######
        ... ## ..##.. .. .... ..##..
        ... .. ...... ## .... ..##..
        ... ## ..##.. ## .... ......
    """,
}


def glyphs() -> dict[str, tuple[Mask, int]]:
    """Each character's pixels and width."""
    found = {}
    for characters, picture in GLYPHS.items():
        columns = zip(*(row.split() for row in picture.strip().splitlines()))
        for character, rows in zip(characters, columns):
            mask = {(x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"}
            found[character] = mask, len(rows[0])
    return found


def save_font(path: Path) -> None:
    """Writes the description to `path`, and the page beside it."""
    font = glyphs()
    page = Canvas(sum(width + 2 for _, width in font.values()), 10, PALETTE)
    lines = [
        f'info face="{path.stem}" size=7 unicode=1',
        f"common lineHeight=12 base=8 scaleW={page.width} scaleH={page.height} pages=1 packed=0",
        f'page id=0 file="{path.stem}.png"',
        f"chars count={len(font)}",
    ]
    x = 0
    for character, (mask, width) in font.items():
        for dx in range(3):
            for dy in range(4):
                page.fill(moved(mask, x + dx, dy), "line")
        page.fill(moved(mask, x + 1, 1), "face")
        page.fill({(i, j) for i, j in moved(mask, x + 1, 1) if j > 4}, "foot")
        lines.append(
            f"char id={ord(character)} x={x} y=0 width={width + 2} height={page.height}"
            f" xoffset=-1 yoffset=0 xadvance={width + 1} page=0 chnl=15"
        )
        x += width + 2
    page.save(path.with_suffix(".png"))
    path.write_text("\n".join(lines) + "\n")
