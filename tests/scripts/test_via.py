"""`via` follows its curve by length, on each kind of machine and from any start."""

import bisect
import itertools
import random

from harness import ScriptTest
from reference.morfing import EASE_TOLERANCE, NAMED_CURVES, bezier

TICKS, SAMPLES = 60, 2000
LENGTH_TOLERANCE = 0.003


def route(start, first, second, end):
    """Its length, and the function from a part of that to a place. Points are complex."""
    handles = start + first, end + second

    def at(t):
        u = 1 - t
        return u**3 * start + 3 * u * t * (u * handles[0] + t * handles[1]) + t**3 * end

    places = [at(i / SAMPLES) for i in range(SAMPLES + 1)]
    reach = [0, *itertools.accumulate(abs(b - a) for a, b in zip(places, places[1:]))]
    return reach[-1], lambda part: places[min(bisect.bisect_left(reach, part * reach[-1]), SAMPLES)]


def point(place):
    return f"({place.real:g}, {place.imag:g})"


def random_routes(count):
    dice = random.Random(1)
    for _ in range(count):
        size = dice.choice((3, 100, 400, 8000))
        yield [complex(dice.randint(-size, size), dice.randint(-size, size)) for _ in range(4)]


# Straight with no handles, a loop, a cusp, and nothing at all.
ROUTES = [
    [0j, 0j, 0j, 300 + 0j],
    [9 + 9j, 200 - 200j, -200 - 200j, 9 + 9j],
    [0j, 100 + 100j, -100 + 100j, 100 + 0j],
    [5 + 5j, 0j, 0j, 5 + 5j],
    *random_routes(12),
]


class Via(ScriptTest):
    def follow(self, before, ease=None):
        lines, tracks = [], []
        for index, (start, first, second, end) in enumerate(ROUTES):
            lines.append(
                f'obj "{index}" point status "{index}" mode a vertex 0 {point(start)} endmode '
                f"mode b vertex 0 {point(end)} endmode endstat"
            )
            options = f"via {point(first)} {point(second)}" + (f" ease {ease}" if ease else "")
            tracks.append(f'track "{index}" {before} morf {TICKS} b {options} morf 9 a trend')
        lines += ['action "go"', *tracks, f'actend test "t" play "go" wait {TICKS + 9} endtest']
        script = self.write("via.morf", "\n".join(lines))
        trace = self.trace(script, 1)
        for index, parts in enumerate(ROUTES):
            length, place = route(*parts)
            slack = 1 / 16 + length * (LENGTH_TOLERANCE + EASE_TOLERANCE * bool(ease))
            origins = [complex(*line["objects"][str(index)]["origin"]) for line in trace]
            for tick in range(TICKS):
                part = bezier(NAMED_CURVES[ease], tick / TICKS) if ease else tick / TICKS
                self.assertLess(abs(origins[tick] - place(part)), slack, f"{parts} on {tick}")
            self.assertEqual((origins[TICKS], origins[-1]), (parts[3], parts[0]))
        return script

    def test_from_a_known_start(self):
        self.follow("set a")

    def test_from_the_present_place_with_an_overshoot(self):
        self.follow("", "back")

    def test_in_a_long_track(self):
        self.assert_compiles_cleanly(self.follow("set a " * 40, "inout"), level="-O0")
