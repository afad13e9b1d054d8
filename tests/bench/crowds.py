"""Scenes of the benchmarks' shape: made at any size, and turned into Lottie."""

import random
import re
from typing import Any

KEYS = 4
SPRITES = 16
LENGTH = 600
TICKS_PER_FRAME = 5


def crowd_script(groups: int, ragged: bool, seed: int) -> str:
    dice = random.Random(seed)
    objects, statuses, tracks = [], [], []

    def add(name: str, declaration: str, look: str, keys: list[str]) -> None:
        objects.append(f'obj "{name}" {declaration}')
        modes = [f"mode look {look} {keys[0]} endmode"] if look else []
        modes += [f"mode k{i} {key} endmode" for i, key in enumerate(keys)]
        statuses.append(f'status "{name}" {" ".join(modes)} endstat')
        even = range(LENGTH // KEYS, LENGTH, LENGTH // KEYS)
        cuts = [0, *(sorted(dice.sample(range(1, LENGTH), KEYS - 1)) if ragged else even), LENGTH]
        steps = [f"morf {cuts[i + 1] - cuts[i]} k{(i + 1) % KEYS}" for i in range(KEYS)]
        tracks.append(f'track "{name}" set k0 {" ".join(steps)} trend')

    def place(width: int, height: int) -> str:
        return f"vertex 0 ({dice.randrange(width)}, {dice.randrange(height)})"

    def color() -> str:
        red, green, blue = (dice.randrange(256) for _ in range(3))
        return f"color 0 {{{red},{green},{blue},{dice.randrange(32, 129)}}}"

    for group in range(groups):
        add(f"g{group}", "empty", "", [place(480, 320) for _ in range(KEYS)])
        for sprite in range(SPRITES):
            keys = [f"{place(136, 104)} {color()}" for _ in range(KEYS)]
            add(f"g{group}s{sprite}", f'sprite parent "g{group}"', "size 24 24 blend normal", keys)
    return "\n".join([*objects, *statuses, 'action "go"', *tracks, "actend", ""])


def fixed(value: Any) -> dict[str, Any]:
    return {"a": 0, "k": value}


def keyframes(values: list[list[float]]) -> dict[str, Any]:
    """Linear, evenly spaced, and back to the first."""
    values = [*values, values[0]]
    frames = LENGTH // TICKS_PER_FRAME // KEYS
    linear = {"o": {"x": 0, "y": 0}, "i": {"x": 1, "y": 1}}
    keys = [{"t": i * frames, "s": values[i], "e": values[i + 1]} | linear for i in range(KEYS)]
    return {"a": 1, "k": [*keys, {"t": KEYS * frames}]}


def transform(places: list[list[float]]) -> dict[str, Any]:
    rest = {"a": fixed([0, 0]), "s": fixed([100, 100]), "r": fixed(0), "o": fixed(100)}
    return {"p": keyframes([key[:2] for key in places])} | rest


def lottie_of(script: str) -> dict[str, Any]:
    """A shape layer for each group of a crowd in step. Lottie lists what is on top first."""
    layers: list[dict[str, Any]] = []
    frames = LENGTH // TICKS_PER_FRAME
    for name, body in re.findall(r'status "(\w+)" (.*) endstat', script):
        modes = re.findall(r"mode k\d vertex 0 (.*?) endmode", body)
        keys = [[float(n) for n in re.findall(r"\d+", m.replace("color 0", ""))] for m in modes]
        if "s" not in name:
            timing = {"ip": 0, "op": frames + 1, "st": 0, "sr": 1}
            layers.insert(0, {"ty": 4, "ks": transform(keys), "shapes": []} | timing)
            continue
        rectangle = {"ty": "rc", "p": fixed([12, 12]), "s": fixed([24, 24]), "r": fixed(0)}
        fill = {
            "ty": "fl",
            "c": keyframes([[*(part / 255 for part in key[2:5]), 1] for key in keys]),
            "o": keyframes([[key[5] / 128 * 100] for key in keys]),
        }
        items = [rectangle, fill, {"ty": "tr"} | transform(keys)]
        layers[0]["shapes"].insert(0, {"ty": "gr", "it": items})
    return {"v": "5.1.0", "fr": 60, "ip": 0, "op": frames + 1, "w": 640, "h": 448, "layers": layers}
