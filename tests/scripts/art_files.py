"""Writers of artists' files, and a reader of the banks that morf makes from them."""

import struct
import subprocess
import zlib
from dataclasses import dataclass

from harness import HANG_SECONDS, MORF, ScriptTest

CLEAR = (0, 0, 0, 0)


def chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def string(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def flat(rows):
    return b"".join(bytes([item] if isinstance(item, int) else item) for row in rows for item in row)


def layer(flags=1, kind=0, level=0, blend=0, opacity=255, tileset=None):
    body = struct.pack("<6HB3x", flags, kind, level, 0, 0, blend, opacity) + string("Layer")
    return chunk(0x2004, body + (b"" if tileset is None else struct.pack("<I", tileset)))


def cel_of(kind, body, layer_index, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", layer_index, x, y, opacity, kind, z) + body)


def cel(layer_index, rows, raw=False, **place):
    pixels = flat(rows) if raw else zlib.compress(flat(rows))
    size = struct.pack("<HH", len(rows[0]), len(rows))
    return cel_of(0 if raw else 2, size + pixels, layer_index, **place)


def link(layer_index, frame, **place):
    return cel_of(1, struct.pack("<H", frame), layer_index, **place)


FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def tilemap(layer_index, rows, **place):
    masks = TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE
    head = struct.pack("<HHH4I10x", len(rows[0]), len(rows), 32, *masks)
    tiles = b"".join(struct.pack("<I", tile) for row in rows for tile in row)
    return cel_of(3, head + zlib.compress(tiles), layer_index, **place)


def tileset(number, tiles, flags=6):
    size = len(tiles), len(tiles[0][0]), len(tiles[0])
    head = struct.pack("<IIIHHh14x", number, flags, *size, 1) + string("") + bytes(8 * (flags & 1))
    pixels = zlib.compress(b"".join(map(flat, tiles)))
    return chunk(0x2023, head + (struct.pack("<I", len(pixels)) + pixels if flags & 2 else b""))


def palette(colors, first=0):
    head = struct.pack("<III8x", first + len(colors), first, first + len(colors) - 1)
    return chunk(0x2019, head + b"".join(b"\1\0" + bytes(each) + string("a") for each in colors))


def old_palette(colors, kind=4):
    return chunk(kind, struct.pack("<HBB", 1, 0, len(colors)) + flat([colors]))


def tags(*each):
    """Each is a name, its first and last frames, a direction and a repeat."""
    rows = (struct.pack("<HHBH10x", *numbers) + string(name) for name, *numbers in each)
    return chunk(0x2018, struct.pack("<H8x", len(each)) + b"".join(rows))


def aseprite(size, *frames, depth=32, flags=1, clear=0, times=()):
    """A frame is a list of chunks."""
    body = b""
    for index, chunks in enumerate(frames):
        data, time = b"".join(chunks), times[index] if times else 100
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), time, 0) + data
    fields = len(body) + 128, 0xA5E0, len(frames), *size, depth, flags, 70, clear
    return struct.pack("<IHHHHHIH8xB", *fields).ljust(128, b"\0") + body


def gif_frame(rows, at=(0, 0), delay=5, disposal=1, clear=None, colors=None, interlaced=False):
    """Indices are below 128, and colour tables have that many, so that every code is one byte."""
    flags = disposal << 2 | (clear is not None)
    control = struct.pack("<3sBHBx", b"!\xf9\4", flags, delay, clear or 0)
    flags = (0x86 if colors else 0) | interlaced << 6
    head = struct.pack("<cHHHHB", b",", *at, len(rows[0]), len(rows), flags)
    if interlaced:
        rows = rows[::8] + rows[4::8] + rows[2::4] + rows[1::2]
    codes = b"".join(bytes([2, 128, index]) for index in flat(rows))
    return control + head + (gif_table(colors) if colors else b"") + b"\7" + codes + b"\1\x81\0"


def gif_table(colors):
    return flat([[each[:3] for each in colors]]).ljust(384, b"\0")


def gif(size, colors, *frames):
    head = struct.pack("<6sHHBxx", b"GIF89a", *size, 0x86) + gif_table(colors)
    return head + b"!\xff\x0bNETSCAPE2.0\3\1\0\0\0" + b"".join(frames) + b";"


def stored(rows):
    """RGBA pixels as morf keeps them: alpha 128 is opaque, and clear ones have no colour."""
    rows = [[(*pixel[:3], (pixel[3] * 128 + 127) // 255) for pixel in row] for row in rows]
    return [[pixel if pixel[3] else CLEAR for pixel in row] for row in rows]


@dataclass
class Cel:
    pixels: list
    ticks: int
    offset: tuple


class Bank:
    """`textures` has the pixels of each, and `books` the cels of each flipbook's clips."""

    def __init__(self, data):
        self.data, self.textures, self.books, at = data, [], {}, 32
        while at < len(data):
            tag, size = struct.unpack_from("<4sI", data, at)
            body = data[at + 16 : at + 16 + size]
            if tag == b"TEXS":
                self.textures = [self.texture(*row[:4]) for row in struct.iter_unpack("<II4H", body)]
            elif tag == b"BOOK":
                self.add_book(body)
            at += 16 + (size + 15) // 16 * 16

    def texture(self, image, colors, width, height):
        kind, *alphas = self.data[image + 4 : image + 7]
        bits = {0: 32, 2: 16, 0x13: 8, 0x14: 4}[kind]
        stride = (width * bits + 7) // 8

        def texel(x, y):
            at = image + 8 + y * stride + x * bits // 8
            value = int.from_bytes(self.data[at : at + 2], "little")
            if bits == 16:
                return *((value >> shift & 31) * 8 for shift in (0, 5, 10)), alphas[value >> 15]
            if colors:
                at = colors + 4 * (value >> x * bits % 8 & (1 << bits) - 1)
            return tuple(self.data[at : at + 4])

        rows = [[texel(x, y) for x in range(width)] for y in range(height)]
        return [[pixel if pixel[3] else CLEAR for pixel in row] for row in rows]

    def add_book(self, body):
        clip_count, cel_count = struct.unpack_from("<HH", body, 2)
        start = 12 + 12 * clip_count
        rows = struct.iter_unpack("<IiiHxx", body[start : start + 16 * cel_count])
        cels = [Cel(self.textures[index], time, (x >> 16, y >> 16)) for time, x, y, index in rows]
        name, *names = body[start + 16 * cel_count :].decode().split("\0")
        spans = struct.iter_unpack("<HH8x", body[12:start])
        self.books[name] = {
            clip: cels[first : first + count] for clip, (first, count) in zip(names, spans)
        }


class ArtTest(ScriptTest):
    def compile(self, script, files):
        """Gives the bank, or None after an error, and what morf said."""
        for name, data in files.items():
            (self.folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        line = [MORF, "compile", self.write("art.morf", script).name, "--bank", "-o", "."]
        options = {"cwd": self.folder, "timeout": HANG_SECONDS, "encoding": "utf-8"}
        done = subprocess.run(line, capture_output=True, check=False, **options)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        self.assertNotIn("Sanitizer", done.stderr)
        bank = None if done.returncode else Bank((self.folder / "art.bank").read_bytes())
        return bank, done.stderr

    def bank(self, script, files):
        bank, said = self.compile(script, files)
        self.assertEqual("", said)
        return bank

    def clips(self, data):
        return self.bank('flipbook "b" from "file"', {"file": data}).books["b"]

    def assert_refused(self, script, files, words):
        bank, said = self.compile(script, files)
        self.assertIsNone(bank)
        self.assertIn(words, said)
        self.assertEqual(1, said.count("error:"), said)
