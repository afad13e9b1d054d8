"""Values from the program, and what they are bound to."""

import math
from fractions import Fraction

from .approx import Approx, Either, Undecided
from .morfing import EASE_TOLERANCE, NAMED_CURVES, bezier
from .script import Bind, Input, Object
from .state import State, changes_form


def number_text(value: int, bind: Bind) -> str:
    decimals = bind.decimals or 0
    room = bind.target.chars - (decimals > 0)
    highest = 10**room - 1 if room > decimals else 0
    lowest = 1 - 10 ** (room - 1) if room - 1 > decimals else 0
    value = min(max(value, lowest), highest)
    padded = min(bind.digits or 0, room - (value < 0))
    digits = str(abs(value)).zfill(max(padded, decimals + 1))
    if decimals:
        digits = f"{digits[:-decimals]}.{digits[-decimals:]}"
    return ("-" * (value < 0) + digits)[: bind.target.chars]


class Gauge:
    def __init__(self, source: Input, states: dict[Object, State]) -> None:
        self.source = source
        self.states = states
        self.goal = self._held(source.start or 0)
        self.behind = Fraction(0)  # how far the shown value was from the goal when that was set
        self.doubt = 0.0  # of that, since a curve is not exact
        self.ticks_left = 0
        self._show()

    def _held(self, value: int) -> int:
        low, high = self.source.limits or (value, value)
        return value % self.source.wrap if self.source.wrap else min(max(value, low), high)

    def _shown(self) -> tuple[Fraction, float]:
        """The value, and how far from that it may be."""
        ease, time, wrap = self.source.ease, self.source.chase or 1, self.source.wrap
        done, tolerance = Fraction(time - self.ticks_left, time), 0.0
        if isinstance(ease, int):
            done, tolerance = Fraction(math.floor(done * ease), ease), 1e-8
        elif ease and 0 < done < 1:
            curve = NAMED_CURVES[ease] if isinstance(ease, str) else ease
            done, tolerance = Fraction(bezier(curve, float(done))), EASE_TOLERANCE
        shown = self.goal + self.behind * (1 - done)
        doubt = float(self.doubt * abs(1 - done) + tolerance * abs(self.behind) * (0 < done < 1))
        if abs(shown) > 2**31 or (wrap and (shown - doubt) // wrap != (shown + doubt) // wrap):
            raise Undecided("a chase is at the edge of its values")
        return shown % wrap if wrap else shown, doubt

    def set(self, value: int) -> None:
        value, wrap = self._held(value), self.source.wrap
        if value == self.goal:
            return
        shown, self.doubt = self._shown()
        self.behind = shown - value
        if wrap:
            half = Fraction(wrap, 2)
            self.behind = (self.behind + half) % wrap - half
            if half - abs(self.behind) < self.doubt:
                raise Undecided("the two ways round are nearly as long")
        self.goal, self.ticks_left = value, self.source.chase or 0
        self._show()

    def run(self, ticks: int) -> None:
        if self.ticks_left:
            self.ticks_left = max(self.ticks_left - ticks, 0)
            self._show()

    def _show(self) -> None:
        shown, doubt = self._shown()
        for bind in self.source.binds:
            if bind.stops:
                self._show_stops(bind, shown, doubt)
                continue
            # The language does not say which way a half is rounded.
            low, high = math.floor(shown - doubt + 0.499), math.floor(shown + doubt + 0.501)
            if high - low > 100:
                raise Undecided("a number is only roughly known")
            values = (self._held(n) if self.source.wrap else n for n in range(low, high + 1))
            self.states[bind.target]["string"] = Either(*(number_text(n, bind) for n in values))

    def _show_stops(self, bind: Bind, shown: Fraction, doubt: float) -> None:
        if any(abs(value - shown) < doubt for value, _ in bind.stops):
            raise Undecided("a chase is at the edge of a stop")
        passed = sum(value <= shown for value, _ in bind.stops)
        low, below = bind.stops[max(passed - 1, 0)]
        high, above = bind.stops[min(passed, len(bind.stops) - 1)]
        share = Approx(float(shown - low), doubt).times(1 / (high - low) if high != low else 0)
        for channel, value in below.settings.items():
            if isinstance(value, float):
                holds = changes_form(channel, below.settings, above.settings)
                value = Approx(value) + share.times(0 if holds else above.settings[channel] - value)
            self.states[bind.target][channel] = value
