"""Pixel art in named inks, saved as indexed PNGs."""

import math
import struct
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from .shapes import Mask, Pixel, grown, moved, rect

# Each ink's colour, as RRGGBB or RRGGBBAA. Index 0 is clear, and the inks follow in order.
Palette = Mapping[str, str]


class Canvas:
    def __init__(self, width: int, height: int, palette: Palette) -> None:
        self.width, self.height, self.palette = width, height, palette
        self.pixels: dict[Pixel, str] = {}

    def fill(self, mask: Mask, ink: str) -> None:
        for x, y in mask:
            if 0 <= x < self.width and 0 <= y < self.height:
                self.pixels[x, y] = ink

    def shade(self, mask: Mask, ink: str, depth: int = 2) -> None:
        """Fills with light from above, if the palette has the inks "NAME+" and "NAME-"."""
        self.fill(mask, ink)
        if ink + "+" in self.palette:
            self.fill(mask - moved(mask, -1, 1), ink + "+")
        if ink + "-" in self.palette:
            self.fill(mask - moved(mask, depth // 2, -depth), ink + "-")

    def solid(self, mask: Mask, ink: str, depth: int = 2) -> None:
        """A shaded shape with an outline in the ink "line"."""
        self.fill(grown(mask), "line")
        self.shade(mask, ink, depth)

    def stamp(self, at: complex, rows: Sequence[str], inks: Mapping[str, str]) -> None:
        """Places a small picture that is typed out, a letter to a pixel."""
        left, top = math.floor(at.real), math.floor(at.imag)
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                if letter in inks:
                    self.fill({(left + x, top + y)}, inks[letter])

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        for (i, j), ink in other.pixels.items():
            self.fill({(x + i, y + j)}, ink)

    def gradient(self, top: int, band: int, inks: Sequence[str]) -> None:
        """Bands of colour from `top` to the bottom, each dithered into the one above."""
        for i, ink in enumerate(inks):
            y = top + i * band
            self.fill(rect(0, y, self.width, self.height - y), ink)
            if i:
                self.fill({(x, y - 1 - x % 2) for x in range(self.width)}, ink)
                self.fill({(x, y - 4) for x in range(1, self.width, 4)}, ink)

    def trimmed(self) -> tuple["Canvas", int, int]:
        """The picture less its clear borders, and where that began."""
        columns, rows = zip(*self.pixels)
        x, y = min(columns), min(rows)
        part = Canvas(max(columns) + 1 - x, max(rows) + 1 - y, self.palette)
        part.paste(self, -x, -y)
        return part, x, y

    def save(self, path: Path) -> None:
        def chunk(tag: bytes, data: bytes) -> bytes:
            return (
                struct.pack(">I", len(data))
                + tag
                + data
                + struct.pack(">I", zlib.crc32(tag + data))
            )

        index = {ink: i for i, ink in enumerate(["", *self.palette])}
        colors = [bytes(4)] + [bytes.fromhex(c.ljust(8, "f")) for c in self.palette.values()]
        rows = b"".join(
            bytes([0] + [index[self.pixels.get((x, y), "")] for x in range(self.width)])
            for y in range(self.height)
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0))
            + chunk(b"PLTE", b"".join(color[:3] for color in colors))
            + chunk(b"tRNS", bytes(color[3] for color in colors))
            + chunk(b"IDAT", zlib.compress(rows, 9))
            + chunk(b"IEND", b"")
        )
