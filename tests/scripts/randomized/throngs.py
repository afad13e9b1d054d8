"""Random scripts with many objects of a few forms, for the loops and shortcuts of drawing."""

import random
from dataclasses import dataclass
from typing import Callable

from randomized.art import TEXTURES

Line = Callable[[random.Random], str]


def number(dice: random.Random, low: int, high: int) -> float:
    return dice.randint(low, high) + dice.choice((0, 0, 0.5, dice.randrange(10) / 10))


def point(dice: random.Random) -> str:
    far = dice.random() < 0.03
    return f"({number(dice, -1100, 3200) if far else number(dice, -8, 70)}, {number(dice, -8, 50)})"


def one_of(*lines: str) -> Line:
    return lambda dice: dice.choice(lines)


def color(dice: random.Random) -> str:
    return "{%d, %d, %d, %d}" % (*dice.randbytes(3), dice.randint(40, 128))


ANY: list[Line] = [
    lambda dice: f"color 0 {color(dice)}",
    lambda dice: f"opacity {dice.randint(3, 10) / 10}",
    one_of("pri 0", "pri 1", "pri 9"),
    one_of("show", "show", "hide"),
    one_of("blend normal", "blend add", "blend off", "alpha Cs Cd FIX Cd 90", "addalpha 200 99"),
]
TEXTURED: list[Line] = [
    one_of("flip x", "flip y", "flip xy", "flip off"),
    one_of("filter linear", "filter nearest"),
    one_of("uv 0.25 0 uvsize 0.5 1", "uv 0 0.1 uvsize 1 0.7", "uv -0.5 0 uvsize 2 1"),
]
SIZES: list[Line] = [
    one_of("size 16 16", "size 48 32", "size 24 24", "size 17 8", "size 8 4"),
    lambda dice: f"size {number(dice, -4, 30)} {number(dice, 0, 30)}",
]
ANGLE: Line = lambda dice: f"angle {dice.choice((0, 1024, 2048, dice.randrange(4096)))}"
TEXTURE: Line = lambda dice: f'tex "{dice.choice(TEXTURES[:-1]).name}"'
VERTICES = {"point": 1, "line": 2, "box": 2, "zoom": 2, "lstrip vertex 3": 3}
KINDS = [*VERTICES, "sprite", "sprite", "sprite", "spin", "spin", "text chars 3"]


@dataclass
class Form:
    kind: str
    fixed: list[Line]
    changing: list[Line]
    moves: bool
    exposed: str


def figure_form(dice: random.Random) -> Form:
    kind = dice.choice(KINDS)
    lines = [line for line in ANY if dice.random() < 0.3]
    if kind in ("sprite", "spin", "zoom") and dice.random() < 0.7:
        one = TEXTURE(dice)
        lines += [dice.choice((TEXTURE, lambda _: one))]
        lines += [line for line in TEXTURED if dice.random() < 0.3]
    if kind in ("sprite", "spin"):
        one_size = SIZES[0](dice)
        lines += [dice.choice((*SIZES, lambda _: one_size))]
    if kind == "spin":
        lines += [ANGLE, lambda dice: f"center {number(dice, 0, 9)} 4"]
    if kind.startswith("text"):
        lines += [one_of('string "AB"', 'string "c 1"')]
    changing = [line for line in lines if dice.random() < 0.3]
    moves = dice.random() < 0.6
    return Form(kind, lines, changing, moves, "" if moves else dice.choice(("", "position")))


def group_form(dice: random.Random) -> Form:
    kind = dice.choice(("empty", "empty", "pivot", "window"))
    choices = [one_of("magni 1", "magni 2", "magni 0.7", "magni -1"), ANY[1], ANY[3]]
    lines = [line for line in choices if dice.random() < 0.4]
    if kind == "pivot":
        lines += [ANGLE, *[one_of("xangle 0", "xangle 700")] * (dice.random() < 0.3)]
    return Form(kind, lines, [line for line in lines if dice.random() < 0.6], True, "")


class Throng:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.objects: list[str] = []
        self.tracks: list[str] = []
        figures = [figure_form(self.dice) for _ in range(self.dice.randint(1, 3))]
        group, in_order = group_form(self.dice), seed % 2 == 0
        outer = self.add(group_form(self.dice), None)
        lengths = [self.dice.choice((1, 1, 5)) for _ in figures]
        parents = []
        for _ in range(16 if in_order else 4):
            parents.append(self.add(group, outer))
            for form, length in zip(figures, lengths):
                for _ in range(self.dice.randint(length // 2 + 1, length) * in_order):
                    self.add(form, parents[-1])
        for _ in range(0 if in_order else 60):
            self.add(self.dice.choice(figures), self.dice.choice(parents[-2:] * 4 + parents))

    def add(self, form: Form, parent: str | None) -> str:
        dice, name = self.dice, f"o{len(self.objects)}"
        count = VERTICES.get(form.kind, 2 if form.kind == "window" else 1)

        def mode(lines: list[Line], placed: bool) -> str:
            vertices = ["vertex 0", *(point(dice) for _ in range(count))] if placed else []
            return " ".join([*vertices, *(line(dice) for line in lines)])

        options = f' parent "{parent}"' * bool(parent) + f" expose {form.exposed}" * bool(form.exposed)
        self.objects.append(
            f'obj "{name}" {form.kind}{options} status "{name}" mode a {mode(form.fixed, True)} '
            f"endmode mode b {mode(form.changing, form.moves)} endmode endstat"
        )
        self.tracks.append(f'track "{name}" morf {dice.randint(20, 60)} b trend')
        return name

    def script(self, between: str = "") -> str:
        """`between` follows each object, with {} for a name of its own."""
        objects = (text + between.format(index) for index, text in enumerate(self.objects))
        return "\n".join([
            'screen 160 120 reftri art font "f" "art/narrow.fnt" glyphs "ABc 1"',
            *objects, 'action "go"', *self.tracks, "actend",
        ])  # fmt: skip
