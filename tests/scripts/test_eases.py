"""Curves are within 0.2% of the distance on every tick, even where they stand upright."""

from harness import ScriptTest
from randomized.dice import HOUR
from reference.morfing import EASE_TOLERANCE, NAMED_CURVES, bezier

UPRIGHT = [
    (0, -8, 0, 8),
    (1, -8, 0, 8),
    (1, 8, 1, -8),
    (0, 8, 1, -8),
    (1, 0, 0, 1),
    (0.99, 8, 0, 0),
]
DISTANCE = 1000


class Eases(ScriptTest):
    def test_curves_are_followed(self):
        curves = [*NAMED_CURVES.values(), *UPRIGHT]
        ends_and_middle = [
            start + tick for start in (0, HOUR // 2 - 50, HOUR - 100) for tick in range(101)
        ]
        for ticks, moments in ((400, range(401)), (HOUR, ends_and_middle)):
            lines = [
                f'obj "{index}" point status "{index}" mode a vertex 0 (0, 0) endmode '
                f"mode b vertex 0 ({DISTANCE}, 0) endmode endstat"
                for index in range(len(curves))
            ]
            tracks = (
                f'track "{index}" set a morf {ticks} b ease {curve} trend'
                for index, curve in enumerate(curves)
            )
            cues = " ".join(f'seek "go" {moment} wait 0' for moment in moments)
            lines += ['action "go"', *tracks, f'actend test "t" {cues} endtest']
            trace = self.trace(self.write("eases.morf", "\n".join(lines)), 1)
            self.assertEqual(len(trace), len(moments))
            for moment, line in zip(moments, trace):
                for index, curve in enumerate(curves):
                    self.assertAlmostEqual(
                        line["objects"][str(index)]["origin"][0] / DISTANCE,
                        bezier(curve, moment / ticks),
                        delta=EASE_TOLERANCE,
                        msg=f"{curve} at {moment} of {ticks}",
                    )
