"""A `morf` under way."""

import functools
import math
from typing import Iterator

from .approx import Approx, Undecided
from .script import Curve, Morf, Repeat, Step
from .state import State, changes_form, in_range

NAMED_CURVES: dict[str, Curve] = {
    "in": (0.42, 0, 1, 1),
    "out": (0, 0, 0.58, 1),
    "inout": (0.42, 0, 0.58, 1),
    "back": (0.34, 1.56, 0.64, 1),
}
EASE_TOLERANCE = 0.002
TURN = 4096


@functools.cache
def bezier(curve: Curve, progress: float) -> float:
    def coordinate(first: float, second: float, t: float) -> float:
        return 3 * (1 - t) ** 2 * t * first + 3 * (1 - t) * t**2 * second + t**3

    x1, y1, x2, y2 = curve
    low, high = 0.0, 1.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if coordinate(x1, x2, middle) < progress else (low, middle)
    return coordinate(y1, y2, low)


def added_turns(distance: Approx, turning: str | None) -> int:
    """Whole turns, signed, that make an angle go the way it is told to."""
    if turning == "direct":
        return 0
    way = -1 if turning == "left" else 1
    ahead = round(distance.value * way, 8)
    if abs(ahead + 1 / 16) < distance.slack + 1 / 1024:
        raise Undecided("an angle is at the edge of adding a turn")
    if ahead > -1 / 16:
        return 0
    nearest = round(ahead / TURN) * TURN
    exactly_whole = ahead == nearest and not distance.slack
    if nearest and not exactly_whole and abs(ahead - nearest) < distance.slack + 1 / 15:
        raise Undecided("an angle is nearly whole turns behind")
    return way * int(-(ahead // TURN))


def signed_sizes(steps: list[Step]) -> set[str]:
    """The sizes that a track's modes give both signs."""

    def values(steps: list[Step], channel: str) -> Iterator[float]:
        for step in steps:
            if isinstance(step, Repeat):
                yield from values(step.steps, channel)
            elif isinstance(step, Morf):
                yield step.mode.settings.get(channel, 0.0)

    found = {channel: [0.0, *values(steps, channel)] for channel in ("width", "height")}
    return {channel for channel, sizes in found.items() if min(sizes) < 0 < max(sizes)}


def stopped_at_zero(value: Approx, start: Approx, end: float) -> Approx:
    if start.slack > abs(start.value) and value.value * end <= 0:
        raise Undecided("a size starts on either side of zero")
    ends = start.value, end
    return value.clamped(0 if min(ends) >= 0 else -math.inf, 0 if max(ends) <= 0 else math.inf)


class Morfing:
    def __init__(self, step: Morf, state: State, given: dict[str, Approx], signed: set[str]) -> None:
        """`given` is what this track last gave each number, and `signed` its `signed_sizes`."""
        self.signed = signed
        self.step = step
        self.state = state
        self.given = given
        self.elapsed = 0
        self.spans: dict[str, tuple[Approx, float]] = {}
        for channel, value in step.mode.settings.items():
            if isinstance(value, float):
                start = given.get(channel, state[channel])
                if changes_form(channel, state, step.mode.settings):
                    start = Approx(value)
                if channel == "angle" and step.ticks:
                    value += TURN * added_turns(Approx(value) - start, step.turning)
                self.spans[channel] = start, value
                state[channel] = start
                state.momentum.pop(channel, None)
            elif (channel, value) != ("visible", False):
                state[channel] = value

    @property
    def due(self) -> int:
        return self.step.ticks - self.elapsed

    def run(self, ticks: int) -> bool:
        """Returns whether it has ended."""
        self.elapsed += ticks
        settings = self.step.mode.settings
        if self.due:
            share, tolerance = self._progress()
            for channel, (start, end) in self.spans.items():
                slack = start.slack * abs(1 - share) + tolerance * abs(end - start.value)
                value = Approx(start.value + (end - start.value) * share, slack)
                if channel in ("width", "height") and channel not in self.signed:
                    value = stopped_at_zero(value, start, end)
                self.state[channel] = self.given[channel] = in_range(channel, value)
            return False
        for channel in self.spans:
            self.state[channel] = self.given[channel] = Approx(settings[channel])
        if settings.get("visible") is False:
            self.state["visible"] = False
        return True

    def leave(self) -> None:
        """An interrupted morf stays where it stands."""

    def _progress(self) -> tuple[float, float]:
        ease, ticks = self.step.ease, self.step.ticks
        if ease is None:
            return self.elapsed / ticks, 0
        if isinstance(ease, int):
            return self.elapsed * ease // ticks / ease, 0
        curve = NAMED_CURVES[ease] if isinstance(ease, str) else ease
        return bezier(curve, self.elapsed / ticks), EASE_TOLERANCE
