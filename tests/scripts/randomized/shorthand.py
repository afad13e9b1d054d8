"""A random script, rewritten with bodies and the other short forms, and given what only they have."""

import re
from typing import Iterator

from reference.script import (
    Bind, Cue, Input, Mode, Morf, Object, Repeat, Script, SetCue, Settings, Step, number,
)  # fmt: skip
from reference.state import COLOR_CHANNELS, NORMAL_BLEND, rest_among

from .dice import Dice
from .steps import random_ease


def morfs_in(steps: list[Step]) -> Iterator[Morf]:
    for step in steps:
        if isinstance(step, Repeat):
            yield from morfs_in(step.steps)
        elif isinstance(step, Morf):
            yield step


def has_size_line(mode: Mode) -> bool:
    return any(line.startswith(("size", "height")) for line in mode.lines)


class Rewriter:
    def __init__(self, script: Script, dice: Dice) -> None:
        self.script = script
        self.dice = dice
        for target in script.objects:
            self._respell(target)
            self._anchor(target)
            self._expose(target)
        self._nest()
        for source in script.inputs:
            self._limit(source)
            for bind in source.binds:
                self._rest_in_bind(bind)
            self._follow(source)
        for action in script.actions:
            for track in action.tracks:
                self._rest_in_track(track.target, list(morfs_in(track.steps)))

    def _respell(self, target: Object) -> None:
        dice = self.dice
        tints = target.kind == "text" or bool(target.flipbook) or "tex" in target.exposed
        is_mixed = any("tex" in mode.settings for mode in target.modes)
        for mode in target.modes:
            for index, line in enumerate(mode.lines):
                if line.startswith("color") and not is_mixed and dice.chance(0.5):
                    mode.lines[index] = self._color(target, mode, line.split()[1], tints)
                elif dice.chance(0.7):
                    mode.lines[index] = self._shorter(line)
        for mode in target.modes:
            if target.sees_through and mode.settings.get("blend", True) is None:
                mode.settings["blend"] = NORMAL_BLEND

    def _shorter(self, line: str) -> str:
        place = self.dice.choice((r"at (\1, \2)", r"y \2 x \1"))
        line = re.sub(r"^vertex 0 \((\S+), (\S+)\)$", place, line)
        line = re.sub(r"^size (\S+) (\S+)$", r"height \2 width \1", line)
        angle = re.fullmatch(r"(\w?angle) (-?\d+)", line)
        if angle and int(angle[2]) % 512 == 0:
            return f"{angle[1]} {int(angle[2]) // 512 * 45}deg"
        return line

    def _color(self, target: Object, mode: Mode, vertex: str, tints: bool) -> str:
        dice = self.dice
        digits = dice.choice((1, 2))
        parts = [f"{dice.randrange(16**digits):0{digits}x}" for _ in range(dice.choice((3, 3, 4)))]
        values = [int(part * (2 // digits), 16) for part in parts] + [255]
        target.sees_through |= values[3] < 255
        for name, value in zip(COLOR_CHANNELS, values):
            scale = 128 / 255 if tints or name == "alpha" else 1
            mode.settings[name + vertex] = float(round(value * scale))
        index = vertex if target.kind in ("line", "lstrip") else ""
        return f'color {index} "#{"".join(parts)}"'

    def _anchor(self, target: Object) -> None:
        """It goes wherever the size does, so that the two have one owner."""
        dice = self.dice
        if target.kind != "sprite" or dice.chance(0.3):
            return
        sized = [mode for mode in target.modes[1:] if has_size_line(mode)]
        for mode in [target.modes[0], *sized]:
            x, y = (dice.choice((0.0, 0.5, 1.0, dice.randint(-32, 48) / 16)) for _ in "xy")
            mode.include([f"anchor {number(x)} {number(y)}"], {"anchor_x": x, "anchor_y": y})

    def _expose(self, target: Object) -> None:
        """Gives the program what nothing else sets, and has the test set it."""
        dice, cues = self.dice, self.script.cues
        taken = {channel for mode in target.modes[1:] for channel in mode.settings}
        is_still = not any("angle" in str(action) for action in self.script.actions)
        offers = {
            "size": has_size_line(target.modes[0]) and "width" not in taken,
            "angle": target.kind in ("spin", "pivot") and "angle" not in taken and is_still,
            "opacity": "opacity" not in taken,
        }
        target.exposed = target.exposed + [
            word for word, is_free in offers.items() if is_free and dice.chance(0.3)
        ]
        for word in target.exposed * 2:
            if word != "tex":
                cue: Cue = SetCue("set", (target.name,), None, None, *self._setting(target, word))
                cues.insert(dice.randrange(len(cues)), cue)

    def _setting(self, target: Object, word: str) -> tuple[str, Settings]:
        dice = self.dice
        x, y, vertex = dice.coordinate(), dice.coordinate(), dice.randrange(target.vertices)
        match word:
            case "position":
                text = f"position {vertex} ({number(x)}, {number(y)})"
                return text, {f"x{vertex}": x, f"y{vertex}": y}
            case "color":
                vertex *= target.kind in ("line", "lstrip")
                parts = {f"{name}{vertex}": dice.byte() for name in COLOR_CHANNELS}
                return f"color {vertex} {{{','.join(map(number, parts.values()))}}}", parts
            case "visible":
                shown = dice.chance(0.7)
                return "visible" if shown else "hidden", {"visible": shown}
            case "size":
                return f"size {number(x)} {number(y)}", {"width": x, "height": y}
        value = dice.angle() if word == "angle" else round(dice.random(), 3)
        return f"{word} {number(value)}", {word: value}

    def _nest(self) -> None:
        """An object goes into its parent's body only where that keeps the order of declaration."""
        open_bodies: list[Object] = []
        for target in self.script.objects:
            while open_bodies and open_bodies[-1] is not target.parent:
                open_bodies.pop()
            if self.dice.chance(0.85):
                target.body = []
                target.is_nested = bool(open_bodies)
                if open_bodies:
                    open_bodies[-1].body.append(target)
                open_bodies.append(target)
            else:
                open_bodies.clear()

    def _limit(self, source: Input) -> None:
        dice = self.dice
        if dice.chance(0.3):
            source.limits = tuple(sorted((dice.input_value(), dice.input_value())))
        elif dice.chance(0.5):
            source.wrap = dice.choice((1, 2, 60, 101, 2**31 - 1))
        if source.chase and dice.chance(0.5):
            source.ease = random_ease(dice)

    def _follow(self, source: Input) -> None:
        for bind in source.binds:
            if bind.target.body is not None and self.dice.chance(0.7):
                bind.follows = source.name
                bind.target.body.append(bind)

    def _rest_in_bind(self, bind: Bind) -> None:
        if bind.target.body is None or len(bind.stops) < 2 or self.dice.chance(0.4):
            return
        index = self.dice.randrange(len(bind.stops))
        rest = rest_among(bind.target, [mode for _, mode in bind.stops])
        # Where `rest` has a number that the other stops lack, they borrow it; the model does not.
        if rest.settings.keys() == bind.stops[index][1].settings.keys():
            bind.stops[index] = bind.stops[index][0], rest

    def _rest_in_track(self, target: Object, morfs: list[Morf]) -> None:
        if target.body is None or len(morfs) < 2 or self.dice.chance(0.3):
            return
        step = self.dice.choice(morfs[1:])
        step.mode = rest_among(target, [other.mode for other in morfs if other is not step])


def in_shorthand(script: Script, seed: int) -> Script:
    return Rewriter(script, Dice(seed, crowded=False)).script
