"""Values from the program, and what they are bound to."""

import math
from fractions import Fraction

from .approx import Approx, Either
from .script import Bind, Input, Object
from .state import State


def number_text(value: int, bind: Bind) -> str:
    decimals = bind.decimals or 0
    digits = str(abs(value)).zfill(max(bind.digits or 0, decimals + 1))
    if decimals:
        digits = f"{digits[:-decimals]}.{digits[-decimals:]}"
    return ("-" * (value < 0) + digits)[: bind.target.chars]


class Gauge:
    def __init__(self, source: Input, states: dict[Object, State]) -> None:
        self.source = source
        self.states = states
        self.goal = source.start or 0
        self.start = Fraction(self.goal)
        self.ticks_left = 0
        self._show()

    @property
    def shown(self) -> Fraction:
        return self.goal + (self.start - self.goal) * self.ticks_left / (self.source.chase or 1)

    def set(self, value: int) -> None:
        if value != self.goal:
            self.start, self.goal, self.ticks_left = self.shown, value, self.source.chase or 0
            self._show()

    def run(self, ticks: int) -> None:
        if self.ticks_left:
            self.ticks_left = max(self.ticks_left - ticks, 0)
            self._show()

    def _show(self) -> None:
        shown = self.shown
        for bind in self.source.binds:
            state = self.states[bind.target]
            if not bind.stops:
                # The language does not say which way a half is rounded.
                nearest = {math.floor(shown + Fraction(half, 1000)) for half in (499, 501)}
                state["string"] = Either(*(number_text(value, bind) for value in nearest))
                continue
            passed = sum(value <= shown for value, _ in bind.stops)
            low, below = bind.stops[max(passed - 1, 0)]
            high, above = bind.stops[min(passed, len(bind.stops) - 1)]
            share = float((shown - low) / (high - low)) if high != low else 0
            for channel, value in below.settings.items():
                if isinstance(value, float):
                    value = Approx(value + (above.settings[channel] - value) * share)
                state[channel] = value
