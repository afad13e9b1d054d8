"""Writes the animations in art/, as an exporter would: 200 by 200, at 60 frames a second."""

import json
import math
import re
from pathlib import Path

ART = Path(__file__).parent / "art"

LINEAR = (0.33, 0.33, 0.67, 0.67)
SMOOTH = (0.45, 0, 0.55, 1)
OUT = (0.15, 0.6, 0.35, 1)
IN = (0.5, 0, 0.85, 0.5)
SPRING = (0.3, 1.6, 0.5, 1)


class Keys:
    """(frame, value) pairs, each with the curve to the next as a third item, or else `curve`."""

    def __init__(self, *keys, curve=SMOOTH):
        self.keys = [(*key, curve)[:3] for key in keys]


def prop(value):
    if not isinstance(value, Keys):
        return {"a": 0, "k": value}
    keys = [
        {
            "t": frame,
            "s": list(at) if isinstance(at, (list, tuple)) else [at],
            "o": {"x": [curve[0]], "y": [curve[1]]},
            "i": {"x": [curve[2]], "y": [curve[3]]},
        }
        for frame, at, curve in value.keys
    ]
    del keys[-1]["o"], keys[-1]["i"]
    return {"a": 1, "k": keys}


def rgb(color):
    return [round(int(color[i : i + 2], 16) / 255, 4) for i in (1, 3, 5)]


def outline(data):
    """From one contour of SVG path data with M, L, C and Z alone."""
    shape = {"c": data.endswith("Z"), "v": [], "i": [], "o": []}
    for verb, text in re.findall(r"([MLC])([^MLCZ]*)", data):
        *handles, x, y = map(float, text.split())
        if handles:
            shape["o"][-1] = [handles[0] - shape["v"][-1][0], handles[1] - shape["v"][-1][1]]
        shape["v"].append([x, y])
        shape["i"].append([handles[2] - x, handles[3] - y] if handles else [0, 0])
        shape["o"].append([0, 0])
    if shape["c"] and shape["v"][0] == shape["v"][-1]:
        shape["i"][0] = shape["i"].pop()
        del shape["v"][-1], shape["o"][-1]
    return shape


def path(data):
    return {"ty": "sh", "ks": prop(outline(data) if isinstance(data, str) else data)}


def circle(size, at=(0, 0)):
    return {"ty": "el", "p": prop(at), "s": prop(size if isinstance(size, Keys) else (size, size))}


def fill(color, opacity=100):
    return {"ty": "fl", "c": prop([*rgb(color), 1]), "o": prop(opacity), "r": 1}


def stroke(color, width, opacity=100):
    return fill(color, opacity) | {"ty": "st", "w": prop(width), "lc": 2, "lj": 2}


def fade(start, end, first, last):
    stops = {"p": 2, "k": prop([0, *rgb(first), 1, *rgb(last)])}
    return {"ty": "gf", "t": 1, "s": prop(start), "e": prop(end), "g": stops, "o": prop(100), "r": 1}


def trim(start, end):
    return {"ty": "tm", "s": prop(start), "e": prop(end), "o": prop(0), "m": 1}


def place(at=(0, 0), scale=(100, 100), turn=0, opacity=100):
    return {"a": prop((0, 0)), "p": prop(at), "s": prop(scale), "r": prop(turn), "o": prop(opacity)}


def group(name, *items, **placing):
    return {"ty": "gr", "nm": name, "it": [*items, {"ty": "tr", **place(**placing)}]}


def layer(name, *shapes, at=(100, 100), **placing):
    return {"ddd": 0, "ty": 4, "nm": name, "ks": place(at, **placing), "shapes": shapes}


def spokes(count, inner, outer, turn=0):
    angles = [math.radians(turn + 360 * i / count) for i in range(count)]
    ends = [[f"{r * math.sin(a):.1f} {-r * math.cos(a):.1f}" for r in (inner, outer)] for a in angles]
    return [path(f"M{start}L{end}") for start, end in ends]


def save(name, frames, *layers):
    """The first layer is in front."""
    for number, it in enumerate(layers, 1):
        it.update(ind=number, ip=0, op=frames, st=0)
    head = {"v": "5.7.0", "nm": name, "fr": 60, "ip": 0, "op": frames, "w": 200, "h": 200}
    lines = ",\n".join(json.dumps(it, separators=(",", ":")) for it in layers)
    (ART / f"{name}.json").write_text(f'{json.dumps(head)[:-1]}, "layers": [\n{lines}\n]}}\n')


def spinner():
    def ring(name, size, color, way):
        head, tail = Keys((0, 2), (75, 100)), Keys((35, 0), (120, 98))
        turn = Keys((0, 0), (120, way * 360 + 7.2), curve=LINEAR)
        return layer(name, circle(size), trim(tail, head), stroke(color, 14), turn=turn)

    beat = Keys((0, (30, 30)), (60, (46, 46)), (120, (30, 30)))
    save(
        "spinner",
        120,
        ring("outer", 146, "#38a8ff", 1),
        ring("inner", 96, "#3df0b4", -2),
        layer("core", circle(beat), fill("#eef3ff")),
        layer("groove", circle(146), stroke("#8fa8ff", 14, opacity=14)),
    )


def weather():
    cloud = (
        "M-42 30C-58 30 -68 19 -68 6C-68 -8 -57 -18 -43 -18C-39 -35 -24 -46 -6 -46"
        "C12 -46 26 -35 30 -20C50 -23 66 -11 66 6C66 20 55 30 40 30Z"
    )

    def drop(number, x, start):
        fall = Keys((start, (x, 140)), (start + 50, (x - 12, 180)), curve=IN)
        shown = Keys((start, 0), (start + 12, 100), (start + 38, 100), (start + 50, 0))
        return layer(f"drop {number}", path("M2 -7L-2 7"), stroke("#38a8ff", 8), at=fall, opacity=shown)

    drift = Keys((0, (92, 112)), (60, (100, 110)), (120, (92, 112)))
    turn = Keys((0, 0), (120, 45), curve=LINEAR)
    save(
        "weather",
        120,
        layer("cloud", path(cloud), fade((0, -46), (0, 30), "#ffffff", "#b4c8f5"), at=drift),
        *(drop(i + 1, x, start) for i, (x, start) in enumerate([(64, 0), (128, 22), (82, 46), (108, 68)])),
        layer("sun", circle(64), fade((-20, -28), (20, 28), "#ffe066", "#ff9432"), at=(130, 70)),
        layer("rays", *spokes(8, 44, 55), stroke("#ffc94d", 7), at=(130, 70), turn=turn),
    )


def rocket():
    hull = "M0 -70C26 -48 32 -6 20 34L-20 34C-32 -6 -26 -48 0 -70Z"
    nose = "M0 -70C10 -61.5 17 -50 21 -37C8 -42 -8 -42 -21 -37C-17 -50 -10 -61.5 0 -70Z"
    fins = "M-20 -2C-40 8 -46 28 -42 50L-18 32L18 32L42 50C46 28 40 8 20 -2Z"

    def flame(width, short, long):
        def at(length):
            waist = 34 + (length - 34) * 0.55
            return outline(
                f"M{-width} 33C{-width - 4} {waist} -4 {length - 8} 0 {length}"
                f"C4 {length - 8} {width + 4} {waist} {width} 33Z"
            )

        return path(Keys(*((frame, at(long if frame % 20 else short)) for frame in range(0, 121, 10))))

    def streak(number, x, start):
        ends = trim(Keys((start + 12, 0), (start + 50, 100)), Keys((start, 0), (start + 38, 100)))
        return group(f"streak {number}", path(f"M{x} -62L{x} 62"), ends, stroke("#8fa8ff", 5, opacity=60))

    bob = Keys((0, (103, 92)), (60, (98, 100)), (120, (103, 92)))
    save(
        "rocket",
        120,
        layer(
            "ship",
            group("port", circle(24, (0, -14)), stroke("#2b3970", 5), fill("#38a8ff")),
            group("nose", path(nose), fill("#ff6b7d")),
            group("hull", path(hull), fade((-14, 0), (28, 0), "#ffffff", "#a9bcf0")),
            group("fins", path(fins), fill("#e04a66")),
            group("core", flame(7, 58, 70), fill("#fff3b0")),
            group("flame", flame(14, 92, 78), fill("#ff9432")),
            at=bob,
            turn=35,
        ),
        layer("wind", *(streak(i + 1, *it) for i, it in enumerate([(-62, 0), (60, 24), (-52, 50), (68, 68)])), turn=35),
    )


def heart():
    shape = (
        "M0 42C-30 22 -46 4 -46 -15C-46 -30 -35 -39 -23 -39C-13 -39 -5 -34 0 -24"
        "C5 -34 13 -39 23 -39C35 -39 46 -30 46 -15C46 4 30 22 0 42Z"
    )

    def sparks(name, color, turn, start):
        ends = trim(Keys((start + 8, 0), (start + 36, 100), curve=OUT), Keys((start, 0), (start + 20, 100), curve=OUT))
        width = Keys((start + 10, 8), (start + 36, 0), curve=LINEAR)
        return layer(name, *spokes(7, 58, 94, turn), ends, stroke(color, width))

    wave = Keys((6, (0, 0)), (34, (150, 150)), curve=OUT)
    save(
        "heart",
        60,
        layer(
            "full",
            group("shine", path("M-34 -14C-34 -22 -29 -27 -22 -27"), stroke("#ffffff", 6, opacity=70)),
            group("body", path(shape), fade((-30, -39), (24, 42), "#ff8fa3", "#f0285a")),
            scale=Keys((12, (0, 0)), (42, (100, 100)), curve=SPRING),
        ),
        layer("empty", path(shape), stroke("#8c9bc4", 7), scale=Keys((0, (92, 92)), (11, (0, 0)), curve=IN)),
        sparks("gold sparks", "#ffc94d", 0, 16),
        sparks("mint sparks", "#3df0b4", 180, 21),
        layer("wave", circle(wave), stroke("#9a6bff", Keys((6, 0), (12, 26), (34, 0), curve=OUT))),
    )


for animation in spinner, weather, rocket, heart:
    animation()
