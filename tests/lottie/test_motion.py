"""Random keys, parents and precomps, against a direct reading of Lottie's rules."""

import json
import math
import random
import re
from collections.abc import Callable

from design import Json, animation, eased, going, key, keyed, layer, line, precomp, shapes, stroke
from harness import seeds
from user import UserTest

COUNT, SIDE = 12, 128
Point = tuple[float, float]


def cubic(a: float, b: float, c: float, d: float, t: float) -> float:
    return (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d


def solve(rising: Callable[[float], float], wanted: float) -> float:
    low, high = 0.0, 1.0
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < wanted else (low, middle)
    return low


def value_at(given: Json, frame: float) -> list[float]:
    keys = given["k"]
    passed = [each for each in keys if each["t"] <= frame]
    if len(passed) in (0, len(keys)):
        return keys[-1 if passed else 0]["s"]
    start, end = passed[-1], keys[len(passed)]
    out, into = start["o"], start["i"]
    time = (frame - start["t"]) / (end["t"] - start["t"])
    along = solve(lambda t: cubic(0, out["x"], into["x"], 1, t), time)
    share = cubic(0, out["y"], into["y"], 1, along)
    if "to" not in start:
        return [a + (b - a) * share for a, b in zip(start["s"], end["s"])]
    given_axes = zip(start["s"], start["to"], start["ti"], end["s"])
    axes = [(a, a + o, b + i, b) for a, o, i, b in given_axes]
    points = [[cubic(*axis, step / 200) for axis in axes] for step in range(201)]
    chords = [math.dist(a, b) for a, b in zip(points, points[1:])]
    left, index = share * sum(chords), 0
    while index < 199 and left > chords[index]:
        left, index = left - chords[index], index + 1
    return [a + (b - a) * left / chords[index] for a, b in zip(points[index], points[index + 1])]


def moved(transform: Json, frame: float, point: Point) -> Point:
    at, anchor, scale, (degrees,) = (value_at(transform[name], frame) for name in "pasr")
    x, y = ((point[axis] - anchor[axis]) * scale[axis] / 100 for axis in (0, 1))
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return at[0] + x * cosine - y * sine, at[1] + x * sine + y * cosine


def random_keys(dice: random.Random, low: float, high: float, axes: int, curves: bool) -> Json:
    keys = []
    for frame in sorted(dice.sample(range(-40, 360, 13), dice.choice((1, 1, 2, 3)))):
        more = eased(*(round(dice.uniform(0.1, 0.9), 2) for _ in range(4)))
        if curves and dice.random() < 0.5:
            more |= {name: [dice.uniform(-15, 15), dice.uniform(-15, 15)] for name in ("to", "ti")}
        keys.append(key(frame / 10.5, [dice.uniform(low, high) for _ in range(axes)], **more))
    return keyed(*keys)


def random_transform(dice: random.Random) -> Json:
    return {
        "p": random_keys(dice, 0, 30, 2, True),
        "a": random_keys(dice, -10, 10, 2, False),
        "s": random_keys(dice, -120, 120, 2, False),
        "r": random_keys(dice, -200, 200, 1, False),
    }


class Motion(UserTest):
    def test_a_point_goes_where_the_keys_say(self) -> None:
        for seed in seeds(1):
            with self.subTest(seed=seed):
                self.compare(random.Random(seed))

    def test_a_fine_ease_is_finer(self) -> None:
        """In a track that is unrolled, and in one that is long enough to be a table."""
        script = self.write(
            "fine.morf",
            """
            obj "short" empty { mode far  x 2000  endmode }
            obj "long" empty { mode far  x 2000  endmode }
            action "go"
                track "short"  morf 300 far ease (0.7, 0, 0.1, 1) fine  trend
                track "long"
                    morf 300 far ease (0.7, 0, 0.1, 1) fine
                    for i 1 20  morf 1 rest  morf 1 far  endfor
                trend
            actend
            """,
        )
        trace = self.morf("trace", script, "--play", "go", "--ticks", 300, "--step", 1)
        for text in trace.splitlines():
            state = json.loads(text)
            exact = value_at(going(0, 2000, **eased(0.7, 0, 0.1, 1)), state["tick"] / 10)[0]
            for found in state["objects"].values():
                self.assertAlmostEqual(exact, found["origin"][0], delta=1)

    def compare(self, dice: random.Random) -> None:
        outer, assets = [], []
        for index in range(COUNT):
            # A path's object lies at its layer's origin, and its stroke keeps it in the script.
            mark = {"ty": "gr", "nm": f"mark {index}", "it": [line((0, 0), (1, 1)), stroke()]}
            marked = shapes(mark, ks=random_transform(dice), parent=1, nm=f"layer {index}")
            inner = [marked, layer(3, random_transform(dice), ind=1)]
            assets.append({"id": str(index), "layers": inner})
            timing = dice.choice(
                [
                    {"st": dice.uniform(-9, 9), "sr": dice.uniform(0.7, 2)},
                    {"tm": random_keys(dice, 0, 1, 1, False)},
                ]
            )
            outer.append(precomp(str(index), w=0, h=0, **timing))
        file = self.write("a.json", json.dumps(animation(*outer, assets=assets, w=SIDE, h=SIDE)))
        self.morf("import", file, "-o", "a.morf")
        leaves = re.findall(r'obj "(.*)" path', (self.folder / "a.morf").read_text())[::-1]
        self.assertEqual(COUNT, len(leaves))
        for text in self.morf("trace", file, "--step", 7).splitlines():
            state = json.loads(text)
            for shown, asset, leaf in zip(outer, assets, leaves):
                frame = state["tick"] / 10
                if "tm" in shown:
                    frame = value_at(shown["tm"], frame)[0] * 30
                else:
                    frame = (frame - shown["st"]) / shown["sr"]
                point = (0.0, 0.0)
                for each in asset["layers"]:
                    point = moved(each["ks"], frame, point)
                found = state["objects"][leaf]["origin"]
                self.assertLess(math.dist(point, found), 0.25, (leaf, state["tick"]))
