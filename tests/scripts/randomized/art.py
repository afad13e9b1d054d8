"""Textures of every stored format, and a font, for random scripts."""

import random
from pathlib import Path

from pictures import Pixel, write_png
from reference.script import Texture

CLEAR: Pixel = (0, 0, 0, 0)
PALETTED = [Texture("few", 16, 16), Texture("twin", 16, 16), Texture("odd", 3, 5)]
TEXTURES = PALETTED + [
    Texture("dot", 1, 1),
    Texture("bordered", 21, 14),
    Texture("many", 40, 33),
    Texture("coarse", 32, 24),
    Texture("rich", 24, 20),
    Texture("wide", 1024, 2),
]
FONTS = {"narrow": 4, "broad": 7}
GLYPHS = " -.0123456789?ABCabcé"
GLYPH_HEIGHT = 8


def texels(texture: Texture) -> list[list[Pixel]]:
    dice = random.Random(texture.name)

    def color() -> Pixel:
        if texture.name == "coarse":
            return (*(dice.randrange(32) * 8 for _ in "rgb"), 255)
        return (*dice.randbytes(3), dice.choice((255, 255, 200, 90)))

    count = {"many": 200, "coarse": 2000, "rich": 2000}.get(texture.name, 9)
    colors = [color() for _ in range(count)]
    border = 3 if texture.name == "bordered" else 0
    columns, rows = range(border, texture.width - border), range(border, texture.height)
    return [
        [dice.choice(colors) if x in columns and y in rows else CLEAR for x in range(texture.width)]
        for y in range(texture.height)
    ]


def write_font(folder: Path, name: str, width: int) -> None:
    dice = random.Random(name)
    page_width = width * len(GLYPHS)
    page = [
        [(255, 255, 255, dice.choice((0, 128, 255))) for _ in range(page_width)]
        for _ in range(GLYPH_HEIGHT)
    ]
    write_png(folder / f"{name}-page.png", page)
    lines = [
        f'info face="{name}" size={GLYPH_HEIGHT} unicode=1',
        f"common lineHeight=10 base=8 scaleW={page_width} scaleH={GLYPH_HEIGHT} pages=1",
        f'page id=0 file="{name}-page.png"',
        f"chars count={len(GLYPHS)}",
        *(
            f"char id={ord(glyph)} x={index * width} y=0 width={width} height={GLYPH_HEIGHT} "
            f"xoffset=0 yoffset=1 xadvance={width + 1} page=0 chnl=15"
            for index, glyph in enumerate(GLYPHS)
        ),
        "kernings count=1",
        f"kerning first={ord('A')} second={ord('B')} amount=-1",
    ]
    (folder / f"{name}.fnt").write_text("\n".join(lines) + "\n")


def write_art(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for texture in TEXTURES:
        write_png(folder / f"{texture.name}.png", texels(texture))
    for name, width in FONTS.items():
        write_font(folder, name, width)
