"""The worked cases give their traces, and every script here passes its own tests."""

import json
import sys

from harness import CASES, HERE, MORF, ROOT, ScriptTest
from reference.approx import Approx
from reference.trace import difference

TOLERANCES = {"origin": 1 / 16, "points": 1 / 16, "colors": 1, "fix": 1, "uv": 1 / 128}
PRINTED = 1e-4
SHARED = ROOT.parent / "shared"


def with_tolerance(value, slack=None):
    if isinstance(value, dict):
        return {key: with_tolerance(part, TOLERANCES.get(key)) for key, part in value.items()}
    if isinstance(value, list):
        return [with_tolerance(part, slack) for part in value]
    return value if slack is None else Approx(value, slack + PRINTED)


class Cases(ScriptTest):
    def test_cases_give_their_traces(self):
        self.assertTrue(CASES)
        for script in CASES:
            with self.subTest(script.name):
                lines = map(
                    json.loads, script.with_suffix(".trace").read_text("utf-8").splitlines()
                )
                expected = [line | {"playing": sorted(line["playing"])} for line in lines]
                self.assertIsNone(difference(with_tolerance(expected), self.trace(script, 10), ""))

    def test_shared_cases_satisfy_the_shared_judge(self):
        if not (SHARED / "compare-trace").exists():
            self.skipTest(f"{SHARED} is not there")
        for script in sorted((SHARED / "cases").glob("*.morf")):
            with self.subTest(script.name):
                trace = self.command(MORF, "trace", script, "--test", "t", "--step", 10)
                judge = sys.executable, SHARED / "compare-trace"
                self.command(*judge, script.with_suffix(".trace"), "-", input=trace)

    def test_scripts_pass_their_own_tests(self):
        for script in CASES + sorted(HERE.glob("behaviour/*.morf")):
            with self.subTest(script.name):
                self.assertRegex(self.command(MORF, "test", script), r"(?m)^ok 1")
