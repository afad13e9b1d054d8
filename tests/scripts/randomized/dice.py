"""The temper of one random script, and numbers to suit it."""

import random
from typing import Sequence, TypeVar

Item = TypeVar("Item")

HOUR = 1_080_000
# A script gets only some of these, since what it leaves out changes what the compiler folds.
FEATURES = (
    "layers", "ease", "looks", "inputs", "text", "motion", "flipbooks", "tilt", "magni", "expose",
    "crowd", "sharing", "fractions",
)  # fmt: skip
ODD_NAMES = ("36", "a-b", "a_b", "a b", "A_B", "é", "針", "int", "x*/y", "??/", "%s", "NULL", "_")


class Dice(random.Random):
    def __init__(self, seed: int, crowded: bool, tabled: bool = False) -> None:
        """A crowded script keeps to what lets the compiler fold tracks and objects together.
        A tabled one has long tracks or, if it is crowded, many objects with tracks of any form."""
        super().__init__(seed * 2 + crowded + tabled * 1_000_000)
        self.tabled = tabled
        self.crowded = crowded
        richness = self.choice((0.25, 0.5, 0.8))
        self.features = {feature for feature in FEATURES if self.chance(richness)}
        if crowded:
            self.features = self.features - {"motion", "sharing"} | {"crowd", "layers"}
        self.extreme = self.chance(0.3)
        # If tracks set all that they morph beforehand, the compiler can put even colours in rows.
        self.drilled = crowded and seed % 2 == 0
        self.spread = self.choice((2, 4, 8, 16, 200))
        self.slow = self.chance(0.15)
        self.odd_names = self.chance(0.3)
        self.names: dict[str, list[str]] = {}

    def has(self, feature: str, odds: float = 1) -> bool:
        return feature in self.features and self.chance(odds)

    def chance(self, odds: float) -> bool:
        return self.random() < odds

    def maybe(self, odds: float, item: Item) -> Item | None:
        return item if self.chance(odds) else None

    def some(self, items: Sequence[Item], odds: float) -> list[Item]:
        """At least one, in their order."""
        return [item for item in items if self.chance(odds)] or [self.choice(items)]

    def name(self, kind: str) -> str:
        taken = self.names.setdefault(kind, [])
        odd = [name for name in ODD_NAMES if name not in taken]
        taken.append(self.choice(odd) if odd and self.odd_names else f"{kind}{len(taken)}")
        return taken[-1]

    def number(self, low: float, high: float) -> float:
        if self.crowded and self.has("fractions", 0.99):
            return round(self.uniform(low, high) * 16) / 16
        return float(round(self.uniform(low, high), 3 if self.has("fractions", 0.5) else 0))

    def within(self, usual: float, limit: float) -> float:
        if self.crowded and self.extreme:
            return self.number(-min(limit, usual * self.spread), min(limit, usual * self.spread))
        if self.extreme and self.chance(0.2):
            return self.choice((float(limit), -float(limit), self.number(-limit, limit)))
        return 0.0 if self.chance(0.1) else self.number(-usual / 4, usual)

    def coordinate(self) -> float:
        return self.within(120, 16383)

    def angle(self) -> float:
        if self.chance(0.3):
            return 1024.0 * self.randint(-8, 8)
        return self.within(5000, 32767)

    def magni(self) -> float:
        if self.extreme and self.chance(0.4):
            return self.choice((64.0, -64.0, 0.015625, 0.001, 0.0, round(self.uniform(-64, 64), 3)))
        return self.choice((0.5, 1.0, 2.0, -1.0, *(round(self.uniform(0.1, 3), 3),) * 4))

    def byte(self) -> float:
        return float(self.choice((0, 128, 255, *self.randbytes(4))))

    def ticks(self) -> int:
        """At least one."""
        if self.slow and self.crowded:
            return self.choice((32767, self.randint(1, 32767), self.randint(20000, 33000)))
        if self.slow:
            long = self.randint(5000, 200_000)
            return self.choice((HOUR, 65535, 65536, self.randint(5000, HOUR), long, long, long))
        return self.choice((1, 2, 10, 30, self.randint(1, 20), self.randint(1, 90), 256))

    def input_value(self) -> int:
        if self.extreme and self.chance(0.3):
            return self.choice((-(2**31), 2**31 - 1, self.randint(-(2**31), 2**31 - 1)))
        return self.choice((self.randint(-3, 6), self.randint(-40, 140), self.randint(-40, 140)))
