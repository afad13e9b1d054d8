"""Runs the tests here, or those whose names hold one of the arguments, on all cores."""

import sys
import unittest
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Iterator


class Tally(unittest.TestResult):
    """Counts each seed or script of a test as a test of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.passed = 0

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.passed = self.passed or 1

    def addSubTest(self, test, subtest, err) -> None:
        super().addSubTest(test, subtest, err)
        self.passed += err is None


def tests_in(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for part in suite:
        yield from tests_in(part) if isinstance(part, unittest.TestSuite) else [part]


def run(test: unittest.TestCase) -> tuple[int, int]:
    tally = Tally()
    test.run(tally)
    faults = tally.failures + tally.errors
    for part, reason in tally.skipped:
        print(f"skipped {part.id()}: {reason}", flush=True)
    for part, report in faults:
        print(f"FAILED {part.id()}\n{report}", flush=True)
    return tally.passed, len(faults)


def main(words: list[str]) -> int:
    found = tests_in(unittest.defaultTestLoader.discover(str(Path(__file__).parent)))
    wanted = [test for test in found if not words or any(word in test.id() for word in words)]
    with ProcessPoolExecutor() as pool:
        counts = list(pool.map(run, wanted))
    passed, failed = sum(count for count, _ in counts), sum(count for _, count in counts)
    print(f"scripts: {passed} passed, {failed} failed")
    return int(failed > 0 or not passed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
