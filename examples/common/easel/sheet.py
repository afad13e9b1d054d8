"""Animations, saved as Aseprite exports a trimmed sheet."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .canvas import Canvas

SHEET_WIDTH = 320


@dataclass
class Tag:
    name: str
    frames: Sequence[tuple[Canvas, int]]  # each with its milliseconds
    repeat: int = 0  # 0: for ever
    direction: str = "forward"


def save_sheet(path: Path, tags: Sequence[Tag]) -> None:
    """Writes the JSON to `path`, and the picture beside it."""
    sheet = Canvas(SHEET_WIDTH, 1024, tags[0].frames[0][0].palette)
    frames: list[str] = []
    spans: list[str] = []
    x = y = bottom = 0
    for tag in tags:
        span = {"name": tag.name, "from": len(frames), "to": len(frames) + len(tag.frames) - 1}
        repeat = {"repeat": str(tag.repeat)} if tag.repeat else {}
        spans.append(json.dumps(span | {"direction": tag.direction} | repeat))
        for canvas, milliseconds in tag.frames:
            cel, left, top = canvas.trimmed()
            if x + cel.width > SHEET_WIDTH:
                x, y = 0, bottom
            sheet.paste(cel, x, y)
            size = {"w": cel.width, "h": cel.height}
            frame = {
                "filename": f"{path.stem} {len(frames)}",
                "frame": {"x": x, "y": y} | size,
                "rotated": False,
                "trimmed": True,
                "spriteSourceSize": {"x": left, "y": top} | size,
                "sourceSize": {"w": canvas.width, "h": canvas.height},
                "duration": milliseconds,
            }
            frames.append(json.dumps(frame))
            x, bottom = x + cel.width, max(bottom, y + cel.height)
    sheet.height = bottom
    sheet.save(path.with_suffix(".png"))
    between = ",\n  "
    path.write_text(
        f'{{"frames": [\n  {between.join(frames)}\n ],\n'
        f' "meta": {{"image": "{path.stem}.png", "format": "I8", "scale": "1",'
        f' "size": {{"w": {SHEET_WIDTH}, "h": {bottom}}}, "frameTags": [\n'
        f"  {between.join(spans)}\n ]}}\n}}\n"
    )
