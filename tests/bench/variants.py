"""The crowds with one ordinary feature added at a time. Each edit takes a script and dice."""

import random
import re
from dataclasses import dataclass, replace
from typing import Callable

Edit = Callable[[str, random.Random], str]
SPRITE, GROUP, STEP = r"g\d+s\d+", r"g\d+", r"morf \d+ k\d"


def each(pattern: str, change: Callable[[re.Match[str], random.Random], str]) -> Edit:
    return lambda script, dice: re.sub(pattern, lambda found: change(found, dice), script)


def swap(old: str, new: str) -> Edit:
    return lambda script, _: script.replace(old, new)


def in_keys(who: str, line: Callable[[random.Random], str]) -> Edit:
    return each(
        rf'(?m)^status "{who}".*$',
        lambda status, dice: re.sub(r"mode k\d", lambda key: f"{key[0]} {line(dice)}", status[0]),
    )


def after_steps(*choices: str) -> Edit:
    return each(STEP, lambda step, dice: f"{step[0]} {dice.choice(choices)}")


def curves(count: int) -> Edit:
    def edit(script: str, dice: random.Random) -> str:
        points = [tuple(round(dice.random(), 2) for _ in range(4)) for _ in range(count)]
        return after_steps(*(f"ease {curve}" for curve in points))(script, dice)

    return edit


def strip_keys(odds: float, *patterns: str) -> Edit:
    """Takes one of the patterns out of the keys of some sprites."""

    def strip(status: re.Match[str], dice: random.Random) -> str:
        look, keys = status[0].split("mode k0")
        if dice.random() < odds:
            keys = re.sub(dice.choice(patterns), "", keys)
        return f"{look}mode k0{keys}"

    return each(rf'(?m)^status "{SPRITE}".*$', strip)


def second_action(script: str, dice: random.Random) -> str:
    names = [name for name in re.findall(rf'obj "({SPRITE})"', script) if dice.random() < 0.5]
    tracks = (f'track "{name}" morf {dice.randint(20, 60)} k2 trend' for name in names)
    return "\n".join([script, 'action "gather"', *tracks, "actend"])


def bound(script: str, _: random.Random) -> str:
    """The sprites follow an input that chases, which the benchmark's program sets."""
    names = re.findall(rf'obj "({SPRITE})"', script)
    binds = (f'bind "{name}" 0 k0 30 k1 60 k2 100 k3' for name in names)
    script = re.sub(rf' *track "{SPRITE}".*\n', "", script)
    return "\n".join([script, 'input "level" chase 600', *binds, "endinput"])


PLACE, COLOR = r"vertex 0 \(.*?\)", r"color 0 \{.*?\}"
TEXTURED = [swap("size 24 24", 'tex "tile" size 24 24')]
MAGNIFIED = [swap("size 24 24", 'tex "chip" size 24 24')]  # three times, where "tile" is 1.5
TENTHS = [each(r"\((\d+), (\d+)\)", lambda m, d: f"({m[1]}.{d.randrange(10)}, {m[2]}.{d.randrange(10)})")]
NO_SET = [swap(" set k0", "")]
MIXED = [after_steps("", "ease in", "ease out", "ease inout")]
FADES = [in_keys(GROUP, lambda dice: f"opacity 0.{dice.randrange(2, 10)}")]
SCALES = [in_keys(GROUP, lambda dice: f"magni {dice.randrange(5, 16) / 10}")]
SPINS = [
    swap(" sprite ", " spin "),
    swap("size 24 24", "size 24 24 center 12 12"),
    in_keys(SPRITE, lambda dice: f"angle {dice.randrange(4096)}"),
]


@dataclass(frozen=True)
class Variant:
    edits: list[Edit]
    in_step: int = 25_000  # the ceilings: instructions a frame for each crowd, and bytes of flash
    ragged: int = 30_000
    flash: int = 24_000
    counted: tuple[str, ...] = ()  # the crowds with which the tests run it too
    flags: tuple[str, ...] = ()  # for frames.c

    def apply(self, script: str) -> str:
        dice = random.Random(1)
        for edit in self.edits:
            script = edit(script, dice)
        return script


CHIEF = {
    "a texture, magnified 3 times": Variant(MAGNIFIED, 11_500, 16_000, 17_000),
    "a texture, magnified 1.5 times": Variant(TEXTURED, 13_000, 17_000, 17_000),
    "positions in tenths": Variant(TENTHS),
    "no opening set": Variant(NO_SET),
    "one curve": Variant([after_steps("ease inout")]),
    "curves mixed by step": Variant(MIXED),
    "half opacity": Variant([swap("mode look", "mode look opacity 0.5")]),
    "two priorities": Variant([each(r's\d*[13579]" mode look', lambda m, _: f"{m[0]} pri 1")]),
    "groups that fade": Variant(FADES),
    "groups that scale": Variant(SCALES),
    "spins": Variant(SPINS, 65_000, 70_000, 28_000),
    "all of those": Variant(
        MIXED + NO_SET + TENTHS + SPINS + FADES + TEXTURED + SCALES, 110_000, 110_000, 36_000
    ),
}
SLOW_TEXELS = 70_000, 70_000  # these miss the usual ceilings: texels are worked out for each sprite
OTHERS = {
    "ease back": Variant([after_steps("ease back")]),
    "a curve that dips": Variant([after_steps("ease (0.36, 0, 0.66, -0.56)")]),
    "32 curves": Variant([curves(32)]),
    "ease steps": Variant([after_steps("ease steps 4", "ease steps 7")]),
    "waits here and there": Variant([after_steps("", "", "wait 10")]),
    "staggered starts": Variant([each("set k0", lambda _, d: f"wait {d.randint(1, 60)} set k0")]),
    "fewer keys in some": Variant([each(r"morf \d+ k[12]", lambda m, d: d.choice((m[0], "")))]),
    "keys in any order": Variant([each(r"(morf \d+) k\d", lambda m, d: f"{m[1]} k{d.randrange(4)}")]),
    "repeats": Variant([swap("set k0", "set k0 repeat"), swap(" trend", " endrepeat trend")]),
    "a signal in some": Variant([after_steps(*[""] * 15, 'signal "hit"')]),
    "a signal in all": Variant([each(r"morf \d+ k2", lambda m, _: f'{m[0]} signal "half"')]),
    "keys that hide": Variant([in_keys(SPRITE, lambda d: d.choice(("show", "show", "hide", "")))]),
    "keys that switch texture": Variant(
        TEXTURED + [in_keys(SPRITE, lambda dice: dice.choice(('tex "tile"', 'tex "bar"')))],
        *SLOW_TEXELS,
    ),
    "sizes that morph": Variant(
        [in_keys(SPRITE, lambda dice: f"size {dice.randint(8, 40)} {dice.randint(8, 40)}")]
    ),
    "uv that morphs": Variant(
        TEXTURED + [in_keys(SPRITE, lambda dice: f"uv 0.{dice.randrange(5)} 0 uvsize 0.5 1")],
        *SLOW_TEXELS,
    ),
    "sprites that fade": Variant([in_keys(SPRITE, lambda d: f"opacity 0.{d.randrange(2, 10)}")]),
    "large coordinates": Variant([each(r"\((\d+), ", lambda m, _: f"({int(m[1]) * 20}, ")]),
    "positions only": Variant([strip_keys(1, COLOR)]),
    "colours only": Variant([strip_keys(1, PLACE)]),
    "either, or both": Variant([strip_keys(0.66, PLACE, COLOR)]),
    "a second action": Variant([second_action]),
    "binds to an input": Variant([bound], flags=("-DFIRST_INPUT=100",)),
}
COUNTED_OTHERS = "ease back", "32 curves", "either, or both", "a signal in all", "binds to an input"
VARIANTS = {name: replace(one, counted=("crowd", "ragged")) for name, one in CHIEF.items()} | {
    name: replace(one, counted=("ragged",) * (name in COUNTED_OTHERS)) for name, one in OTHERS.items()
}


def long_track(steps: int) -> str:
    dice = random.Random(1)
    modes = (
        f"mode k{i} vertex 0 ({dice.randrange(600)}, {dice.randrange(400)}) "
        f"color 0 {{{dice.randrange(256)}, {dice.randrange(256)}, {dice.randrange(256)}, 128}} endmode"
        for i in range(steps)
    )
    eases = ("in", "out", "inout", "back")
    morfs = (f"morf {dice.randint(1, 300)} k{i} ease {dice.choice(eases)}" for i in range(steps))
    status = ['obj "a" sprite status "a" mode look size 24 24 endmode', *modes, "endstat"]
    return "\n".join([*status, 'action "go" track "a"', *morfs, "trend actend"])
