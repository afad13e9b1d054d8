"""Random scripts of shapes, masks and mattes, with a model of how their lines morph."""

import random
from dataclasses import dataclass, field
from itertools import product
from typing import Callable, NamedTuple

CELL, COLUMNS, ROWS = 32, 4, 3


class Line(NamedTuple):
    """Two lines morph if their forms are the same, and otherwise switch."""

    form: str
    numbers: tuple[float, ...] = ()
    nearer: "Line | None" = None  # of the two ends, for `data` on its way

    def __str__(self) -> str:
        return self.form % tuple(f"{number:.6f}".rstrip("0").rstrip(".") for number in self.numbers)

    def towards(self, end: "Line", progress: float) -> "Line":
        if end.form == "hide" and progress < 1:
            return self
        if self.form != end.form or progress == 1:
            return end
        numbers = tuple(a + (b - a) * progress for a, b in zip(self.numbers, end.numbers))
        nearer = end if progress >= 0.5 else self
        return Line(end.form, numbers, nearer if end.form.startswith("data") else None)


Pose = dict[str, Line]  # by property
Maker = Callable[[random.Random], Line]
Step = tuple[str, int, int]  # a word, its time or count, and a mode or the steps that it repeats

# Each capital in a form stands for a number.
NUMBERS = {
    "P": range(1, 30), "O": range(-3, 4), "W": range(1, 7), "R": range(13), "D": range(2, 9),
    "B": range(256), "A": range(64, 129), "T": range(-2048, 4097, 256),
    "F": (0, 0.125, 0.25, 0.375), "G": (0.625, 0.75, 1), "S": (0.5, 0.75, 1, 1.25),
    "K": range(-384, 385, 128), "H": (0.5,),
}  # fmt: skip
COLOR = "{B, B, B, A}"
STOPS = (f"F {COLOR} G {COLOR}", f"F {COLOR} H {COLOR} G {COLOR}")
GRADIENTS = ("linear (O, P) (30, P)", "radial (16, P) 22 focus (16, 16)", "conic (P, P) K 3000")
PAINTS = (COLOR, COLOR, *map(" ".join, product(GRADIENTS, STOPS)))


def forms(*choices: str) -> list[Maker]:
    def maker(form: str) -> Maker:
        marked = "".join("%s" if letter in NUMBERS else letter for letter in form)
        return lambda dice: Line(
            marked.replace('"m', '"M').replace("~l", "L").replace("~c", "C"),
            tuple(dice.choice(NUMBERS[letter]) for letter in form if letter in NUMBERS),
        )

    return [maker(form) for form in choices]


PLACED = {"place": forms("at (O, O)")}
SHAPE = PLACED | {
    "fill": forms(*(f"fill {paint}" for paint in PAINTS), "fill off"),
    "stroke": forms(*(f"stroke _ {paint}" for paint in PAINTS), "stroke off"),
    "width": forms("stroke W _"),
}
SHAPE_EXTRAS = {
    "cap": forms("cap butt", "cap round", "cap square"),
    "join": forms("join round", "join bevel", "join miter D"),
    "dash": forms("dash D D offset O", "dash D D D offset 0", "dash off"),
    "trim from": forms("trim F _"),
    "trim to": forms("trim _ G"),
    "trim offset": forms("trim _ _ offset F"),
    "rule": forms("rule nonzero", "rule evenodd"),
    "blend": forms("blend normal", "blend add"),
}
DRAWN_EXTRAS = {"pri": forms("pri 0", "pri 1", "pri 3")}
EXTRAS = {"opacity": forms("opacity G"), "shown": forms("show", "show", "hide")}
SIZE = {"size": forms("size P P")}
SOLID = {"color": forms(f"color {COLOR}")}
ANCHOR = {"anchor": forms("anchor F F")}
KINDS = {
    "rect": SHAPE | SIZE | ANCHOR | {"radius": forms("radius R R R R")},
    "ellipse": SHAPE | SIZE,
    "arc": SHAPE | {
        "place": forms("at (16, 16)"), "radius": forms("radius R"),
        "from": forms("sweep T _"), "to": forms("sweep _ T"),
    },
    "path": SHAPE | {"data": forms('data "mP P ~lP P ~lP Pz"', 'data "mP P ~cP P P P P P"')},
    "line": SHAPE | {"vertices": forms("vertex 1 (P, P)")},
    "lstrip vertex 7": SHAPE | {"vertices": forms("vertex 1" + " (P, P)" * 6)},
    "sprite": PLACED | SOLID | {"size": forms("size 24 20")},
    "window": {"size": forms("size 20 24")},
    "empty": PLACED | {"magni": forms("magni S")},
    "pivot": PLACED | {"angle": forms("angle K")},
}  # fmt: skip
GROUPS = ("window", "empty", "pivot", "pivot")
FIGURES = [kind for kind in KINDS if kind not in GROUPS] + ["path"]
PIVOT_EXTRAS = {"x": forms("stretch S _"), "y": forms("stretch _ S"), "skew": forms("skew K")}
MASK = {"mask": forms("mask on", "mask on", "mask invert", "mask off")}
MODES = 4


@dataclass
class Part:
    """One object of a cell. Cells of one design have the same parts, with other numbers."""

    kind: str
    parent: int | None
    modes: list[dict[str, Maker]]
    has_body: bool
    stops: list[tuple[int, int]]  # of its bind; if it has none, it has tracks
    tracks: list[list[Step]]


@dataclass
class Thing:
    name: str
    cell: str
    part: Part
    modes: list[Pose] = field(default_factory=list)


def random_steps(dice: random.Random, count: int) -> list[Step]:
    words = dice.choices(("set", "morf", "wait"), (1, 4, 1), k=count)
    steps = [(word, dice.choice((8, 16)), dice.randrange(MODES)) for word in words]
    steps.insert(dice.randint(0, 1), ("morf", 16, dice.randrange(1, MODES)))
    if dice.random() < 0.4:
        steps.insert(dice.randint(0, 1), ("repeat", 3, len(steps) - 1))
        if all(step[0] == "set" for step in steps[1:-1]):
            steps = [step for step in steps if step[0] != "repeat"]
    return steps


def random_part(dice: random.Random, kind: str, parent: int | None, more: dict) -> Part:
    extras = EXTRAS | (DRAWN_EXTRAS if kind in FIGURES else {})
    extras |= SHAPE_EXTRAS if "fill" in KINDS[kind] else PIVOT_EXTRAS if kind == "pivot" else {}
    lines = KINDS[kind] | more | {name: extras[name] for name in extras if dice.random() < 0.2}
    for paint in ("fill", "stroke") if "fill" in lines else ():
        lines[paint] = dice.choices(lines[paint], k=dice.randint(1, 3))
    changing = [name for name in lines if dice.random() < (0.9 if name == "data" else 0.5)]
    is_bound = dice.random() < 0.3
    modes = [{name: dice.choice(lines[name]) for name in lines}]
    for _ in range(1, MODES):
        named = (name for name in changing if is_bound or dice.random() < 0.8)
        modes.append({name: dice.choice(lines[name]) for name in named})
    stops = list(zip((0, 16, 32, 64), dice.sample(range(MODES), MODES))) if is_bound else []
    tracks = [random_steps(dice, dice.choice((0, 1, 1, 2, 2, 3, 3, 3, 20))) for _ in range(2)]
    # Only tracks that know what they start from can share a machine or become a table.
    if dice.random() < 0.5:
        tracks = [[("set", 0, dice.randrange(MODES)), *steps] for steps in tracks]
    return Part(kind, parent, modes, is_bound or dice.random() < 0.6, stops, tracks)


def random_design(dice: random.Random) -> list[Part]:
    parts: list[Part] = []
    for _ in range(dice.choice((1, 1, 2, 3, 5))):
        parent = dice.choice((None, *range(len(parts)), *range(len(parts))))
        kind = dice.choice(FIGURES if dice.random() < 0.7 else GROUPS)
        more = MASK if "fill" in KINDS[kind] and dice.random() < 0.4 else {}
        parts.append(random_part(dice, kind, parent, more))
    parts.append(random_part(dice, dice.choice(FIGURES), len(parts) - 1, {}))
    if dice.random() < 0.4:
        user, source = dice.choice(parts), len(parts)
        for parent in (dice.choice((None, 0)), source):
            parts.append(random_part(dice, dice.choice(FIGURES), parent, {}))
        choices = [f'matte "@{source}"', f'matte "@{source}" invert', f'matte "@{source + 1}"']
        for number, mode in enumerate(user.modes):
            mode["matte"] = dice.choice(forms(*choices, *["matte off"] * (number > 0)))
    return parts


def unrolled(steps: list[Step]) -> list[Step]:
    for at, (word, count, length) in enumerate(steps):
        if word == "repeat":
            return steps[:at] + steps[at + 1 : at + 1 + length] * count + steps[at + 1 + length :]
    return steps


def step_words(steps: list[Step], names: list[str], ease: str) -> str:
    words, end = [], None
    for at, (word, time, mode) in enumerate(steps):
        end = at + mode if word == "repeat" else end
        words += [word, str(time) * (word != "set"), names[mode] if word in ("set", "morf") else ""]
        words += [f"direct {ease}"] * (word == "morf") + ["endrepeat"] * (at == end)
    return " ".join(words)


def play(thing: Thing, pose: Pose, steps: list[Step], ticks: int) -> Pose:
    modes = list(thing.modes)
    if thing.part.has_body:
        used = (modes[mode] for word, _, mode in steps if word in ("set", "morf") and mode)
        modes[0] = {name: modes[0][name] for mode in used for name in mode}
    for word, time, mode in unrolled(steps):
        if word == "set":
            pose = pose | modes[mode]
            continue
        for name, end in modes[mode].items() if word == "morf" else ():
            start = pose[name].nearer or pose[name]
            pose = pose | {name: start.towards(end, min(ticks / time, 1))}
        if ticks < time:
            break
        ticks -= time
    return pose


def follow(thing: Thing, value: int) -> Pose:
    stops = thing.part.stops
    (low, first), (high, second) = next(pair for pair in zip(stops, stops[1:]) if value < pair[1][0])
    pose = dict(thing.modes[0])
    for name in thing.modes[1]:
        start, end = thing.modes[first][name], thing.modes[second][name]
        morphs = start.form == end.form and start.numbers
        pose[name] = start.towards(end, (value - low) / (high - low)) if morphs else start
    return pose


class Figures:
    """A grid of cells. The test "t" sets the input, and interrupts one action with another."""

    def __init__(self, seed: int, cells: int = COLUMNS * ROWS) -> None:
        dice = random.Random(seed)
        self.cells, self.things = cells, []
        self.value, self.waits = dice.randrange(64), [dice.randint(1, 50), dice.randint(1, 40)]
        cell = 0
        while cell < cells:
            design, copies = random_design(dice), min(dice.choice((1, 1, 1, 9)), cells - cell)
            places = list(product(range(cell, cell + copies), range(len(design))))
            # Sorted by part, a cell's objects are not declared together.
            for at, index in sorted(places, key=lambda place: place[seed % 2]):
                modes = [{name: mode[name](dice) for name in mode} for mode in design[index].modes]
                self.things.append(Thing(f"c{at}.{index}", f"c{at}", design[index], modes))
            cell += copies

    def declare(self, thing: Thing, start: Pose) -> str:
        part, cell = thing.part, thing.cell
        parent = cell if part.parent is None else f"{cell}.{part.parent}"
        # The first mode stands last again, for a still pose: it may be the one to name a matte.
        first, *others = (
            " ".join(map(str, pose.values())).replace("@", f"{cell}.")
            for pose in (start, *thing.modes[1:], thing.modes[0])
        )
        modes = "".join(f"\n  mode m{at + 1} {lines} endmode" for at, lines in enumerate(others))
        head = f'obj "{thing.name}" {part.kind} parent "{parent}"'
        if part.has_body:
            return f"{head} {{ {first}{modes} }}"
        return f'{head} status "{thing.name}" mode rest {first} endmode{modes} endstat'

    def grid(self) -> list[str]:
        return [f"screen {COLUMNS * CELL} {ROWS * CELL}"] + [
            f'obj "c{cell}" empty {{ at ({cell % COLUMNS * CELL}, {cell // COLUMNS * CELL}) }}'
            for cell in range(self.cells)
        ]

    def script(self, ease: str = "") -> str:
        names = ["rest", *(f"m{mode}" for mode in range(1, MODES))]
        lines = self.grid() + [self.declare(thing, thing.modes[0]) for thing in self.things]
        lines += ['input "level"']
        for thing in (thing for thing in self.things if thing.part.stops):
            stops = " ".join(f"{value} {names[mode]}" for value, mode in thing.part.stops)
            lines += [f'  bind "{thing.name}" {stops}']
        lines += ["endinput"]
        for action in range(2):
            lines += [f'action "a{action}"'] + [
                f'  track "{thing.name}" {step_words(thing.part.tracks[action], names, ease)} trend'
                for thing in self.things
                if not thing.part.stops
            ] + ["actend"]  # fmt: skip
        cues = (f'play "a{action}" wait {wait}' for action, wait in enumerate(self.waits))
        return "\n".join([*lines, f'test "t" input "level" {self.value}', *cues, "endtest\n"])

    def still(self) -> str:
        """What the test ends on, with no morphs, and with each object kept out of any loop."""
        lines = self.grid()
        for thing in self.things:
            pose = follow(thing, self.value) if thing.part.stops else thing.modes[0]
            for steps, wait in zip(() if thing.part.stops else thing.part.tracks, self.waits):
                pose = play(thing, pose, steps, wait)
            lines += [self.declare(thing, pose), f'obj "{thing.name} spacer" lstrip vertex 6']
        return "\n".join([*lines, 'test "t" endtest\n'])
