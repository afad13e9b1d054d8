"""Random tracks, and copies of them for crowds."""

import dataclasses

from reference.script import (
    Curve, ForceClip, Morf, Motion, Move, Repeat, Signal, Step, Until, Wait,
)  # fmt: skip

from .dice import Dice
from .modes import ModeWriter

SIGNALS = ("ping", "pong", "a-b", "a_b")
CALLS = ("wall", "door")
AXES_OF_PROPERTY = {
    "vertex0": "x y",
    "x": "x",
    "y": "y",
    "depth": "z",
    **{angle: angle for angle in ("angle", "xangle", "yangle")},
}


def takes_time(steps: list[Step]) -> bool:
    return any(
        takes_time(step.steps)
        if isinstance(step, Repeat)
        else isinstance(step, Move) or getattr(step, "ticks", 0)
        for step in steps
    )


def random_ease(dice: Dice) -> str | Curve | int:
    def control_point() -> tuple[float, float]:
        x = dice.choice((0.0, 1.0, *(round(dice.random(), 2),) * 6))
        return x, round(dice.uniform(-3, 4) if dice.extreme else dice.uniform(-0.5, 1.5), 2)

    curve = (*control_point(), *control_point())
    return dice.choice(("in", "out", "inout", "back", curve, curve, dice.randint(1, 12)))


class TrackWriter:
    """Steps for one object, which touch only the properties given."""

    def __init__(self, dice: Dice, modes: ModeWriter, owned: list[str], peers: list[str]) -> None:
        """`peers` are the actions of the same layer."""
        self.dice = dice
        self.modes = modes
        self.peers = peers
        self.settable = [name for name in owned if name in modes.properties]
        self.clips = modes.target.flipbook.clips if "clip" in owned else []
        self.axes = [axis for name in owned for axis in AXES_OF_PROPERTY.get(name, "").split()]
        self.may_move = bool(self.axes) and modes.target.vertices == 1
        # How each mode was made, so that another object can be given its like.
        self.recipes: dict[str, tuple[list[str], int]] = {}

    def steps(self, depth: int = 0) -> list[Step]:
        count = self.dice.randint(1, 3 if depth else 5)
        if self.dice.tabled and not depth and self.dice.chance(0.02 if self.dice.crowded else 0.8):
            count += 32
        steps = [self._step(depth) for _ in range(count)]
        if not depth and self.dice.has("layers", 0.1) and takes_time(steps):
            start = self.dice.randrange(len(steps))
            if takes_time(steps[start:]):
                steps[start:] = [self._repeat(None, steps[start:])]
        return steps

    def opening(self) -> list[Step]:
        """Sets everything, so that the compiler knows where each morf starts."""
        recipe = self.settable, 15
        mode = self.modes.add(*recipe)
        self.recipes[mode.name] = recipe
        return [Morf(0, mode)]

    def imitate(self, steps: list[Step], modes: ModeWriter, in_step: bool) -> list[Step]:
        """The same form for another object, with other values and perhaps other times."""
        copies: list[Step] = []
        for step in steps:
            if isinstance(step, Repeat):
                step = Repeat(step.count, self.imitate(step.steps, modes, in_step))
            if isinstance(step, Morf):
                step = dataclasses.replace(step, mode=modes.add(*self.recipes[step.mode.name]))
            if isinstance(step, (Morf, Wait)) and step.ticks and not in_step:
                step = dataclasses.replace(step, ticks=self.dice.ticks())
            copies.append(step)
        return copies

    def _step(self, depth: int) -> Step:
        dice = self.dice
        if self.may_move and dice.has("motion", 0.35):
            return self._move()
        if self.clips and dice.chance(0.2):
            return ForceClip(dice.choice(self.clips))
        if dice.has("layers", 0.01 if dice.crowded and not dice.tabled else 0.15):
            return Signal(dice.choice(SIGNALS))
        if depth < 2 and dice.has("layers", 0.12):
            return self._repeat(dice.choice((1, 2, 2, 3, 5)), self.steps(depth + 1))
        if self.settable and dice.chance(0.8):
            return self._morf()
        return Wait(0 if dice.chance(0.05) else dice.ticks())

    def _repeat(self, count: int | None, steps: list[Step]) -> Repeat:
        return Repeat(count, self.opening() + steps if self.dice.drilled else steps)

    def _morf(self) -> Morf:
        dice = self.dice
        if self.recipes and dice.chance(0.2):
            name = dice.choice(list(self.recipes))
            mode = next(mode for mode in self.modes.target.modes if mode.name == name)
        else:
            recipe = dice.some(self.settable, 0.6), dice.randrange(60)
            mode = self.modes.add(recipe[0], dice.maybe(1 if dice.crowded else 0.5, recipe[1]))
            self.recipes[mode.name] = recipe
        if dice.chance(0.15):
            return Morf(0, mode)
        turning = (
            dice.choice((None, "right", "left", "direct")) if "angle" in mode.settings else None
        )
        return Morf(
            dice.ticks(), mode, turning, random_ease(dice) if dice.has("ease", 0.5) else None
        )

    def _move(self) -> Move:
        dice = self.dice
        motions = [self._motion(axis) for axis in dice.some(self.axes, 0.5)]
        untils = []
        # The model tries these on every tick, which a slow script has too many of.
        for _ in range(0 if dice.slow else dice.randint(0, 2)):
            untils.append(self._until(dice.choice(motions)))
        if dice.chance(0.85):
            untils.insert(dice.randint(0, len(untils)), Until("time", dice.ticks()))
        for until in untils:
            until.then = dice.maybe(0.12, dice.choice(self.peers))
        return Move(motions, untils)

    def _motion(self, axis: str) -> Motion:
        dice = self.dice
        scale = 8 if "angle" in axis else 1
        motion = Motion(axis, at=dice.maybe(0.2, self._place(axis)))
        if dice.chance(0.3):
            motion.bounce = dice.choice((1.0, 0.5, 0.8, round(dice.random(), 2)))
        elif dice.chance(0.7):
            motion.vel = dice.within(600 * scale, 32767) * dice.choice((1, -1))
        if dice.chance(0.2 if dice.slow else 0.6):
            motion.acc = dice.within(3000 * scale, 32767) * dice.choice((1, -1))
        return motion

    def _place(self, axis: str) -> float:
        """Often the same one, so that moves start on what they wait for."""
        if self.dice.chance(0.5):
            return 50.0
        return self.dice.angle() if "angle" in axis else self.dice.coordinate()

    def _until(self, motion: Motion) -> Until:
        dice = self.dice
        if dice.chance(0.2):
            return Until("call", dice.choice(CALLS))
        if dice.chance(0.3):
            return Until(motion.axis, dice.choice((0.0, dice.number(-300, 300))), of_speed=True)
        return Until(motion.axis, self._place(motion.axis))
