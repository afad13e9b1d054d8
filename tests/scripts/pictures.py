"""Just enough PNG for the tests: 8-bit RGB and RGBA, not interlaced."""

import struct
import zlib
from pathlib import Path

Pixel = tuple[int, ...]
Picture = list[list[Pixel]]

SIGNATURE = b"\x89PNG\r\n\x1a\n"
CHANNELS_OF_COLOR_TYPE = {2: 3, 6: 4}


def write_png(path: Path, rows: Picture) -> None:
    """The pixels are RGBA."""

    def chunk(tag: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows))
    path.write_bytes(
        SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")
    )


def predicted(method: int, left: int, above: int, corner: int) -> int:
    if method == 4:
        return min((left, above, corner), key=lambda near: abs(left + above - corner - near))
    return (0, left, above, (left + above) // 2)[method]


def read_png(path: Path) -> Picture:
    """Gives RGB pixels."""
    data, chunks, at = path.read_bytes(), {b"IHDR": b"", b"IDAT": b""}, len(SIGNATURE)
    while at < len(data):
        size, tag = struct.unpack_from(">I4s", data, at)
        chunks[tag] = chunks.get(tag, b"") + data[at + 8 : at + 8 + size]
        at += size + 12
    width, height, _, color_type = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    channels = CHANNELS_OF_COLOR_TYPE[color_type]
    stream, stride = zlib.decompress(chunks[b"IDAT"]), width * channels + 1
    rows, above = [], bytearray(stride + channels)
    for start in range(0, height * stride, stride):
        row = bytearray(channels) + stream[start + 1 : start + stride]
        for x in range(channels, len(row)):
            guess = predicted(stream[start], row[x - channels], above[x], above[x - channels])
            row[x] = (row[x] + guess) % 256
        rows.append([tuple(row[x : x + 3]) for x in range(channels, len(row), channels)])
        above = row
    return rows
