"""Numbers that carry how far from them the language lets an implementation be."""

from __future__ import annotations

import math


class Undecided(Exception):
    """The language allows two outcomes here, so nothing that follows can be predicted."""


class Approx:
    """Any number within `slack` of `value`."""

    __slots__ = ("value", "slack")

    def __init__(self, value: float, slack: float = 0.0) -> None:
        self.value = value
        self.slack = slack

    def __repr__(self) -> str:
        return f"{self.value:.4f} ± {self.slack:.4f}"

    def __add__(self, other: Approx) -> Approx:
        return Approx(self.value + other.value, self.slack + other.slack)

    def __sub__(self, other: Approx) -> Approx:
        return Approx(self.value - other.value, self.slack + other.slack)

    def __neg__(self) -> Approx:
        return Approx(-self.value, self.slack)

    def __mul__(self, other: Approx) -> Approx:
        slack = abs(self.value) * other.slack + (abs(other.value) + other.slack) * self.slack
        return Approx(self.value * other.value, slack)

    @staticmethod
    def between(low: float, high: float) -> Approx:
        return Approx((low + high) / 2, abs(high - low) / 2)

    @property
    def low(self) -> float:
        return self.value - self.slack

    @property
    def high(self) -> float:
        return self.value + self.slack

    def times(self, factor: float) -> Approx:
        return Approx(self.value * factor, self.slack * abs(factor))

    def widened(self, slack: float) -> Approx:
        return Approx(self.value, self.slack + slack)

    def clamped(self, low: float, high: float) -> Approx:
        if low <= self.low and self.high <= high:
            return self
        return Approx.between(min(max(self.low, low), high), min(max(self.high, low), high))

    def saturated(self, limit: float) -> Approx:
        """Beyond the limit a number may stick anywhere, but it may not wrap."""
        if abs(self.value) + self.slack <= limit:
            return self
        return Approx.between(min(self.low, limit), max(self.high, -limit))

    def allows(self, number: float) -> bool:
        return abs(number - self.value) <= self.slack


ZERO = Approx(0.0)
ONE = Approx(1.0)


def cosine_and_sine(angle: Approx) -> tuple[Approx, Approx]:
    radians = angle.times(math.tau / 4096)
    slack = min(radians.slack, 2.0)
    return Approx(math.cos(radians.value), slack), Approx(math.sin(radians.value), slack)


class Either:
    """In an expected trace: any one of these will do."""

    def __init__(self, *choices: object) -> None:
        self.choices = choices

    def __repr__(self) -> str:
        return " or ".join(map(repr, self.choices))
