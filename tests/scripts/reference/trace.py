"""The trace that a script must give, and how a real one is held against it."""

from typing import Any, Iterator

from .approx import Approx, Either, Undecided
from .playback import Layout
from .scene import Scene
from .script import Script

Line = dict[str, Any]


def predict(script: Script, step: int, model: type[Layout] = Layout) -> Iterator[Line]:
    """The lines of `morf trace --test t --step STEP`, for as long as the language fixes them."""

    def line() -> Line:
        signals, layout.signals = layout.signals, []
        return {
            "tick": layout.tick,
            "playing": sorted(layout.playing),
            "signals": signals,
            "objects": Scene(layout.arranged).describe(),
        }

    try:
        layout = model(script)
        for cue in script.cues:
            if cue.verb != "wait":
                layout.obey(cue)
                continue
            yield line()
            for done in range(0, cue.value, step):
                layout.advance(min(step, cue.value - done))
                yield line()
    except Undecided:
        return


def difference(expected: Any, actual: Any, where: str) -> str | None:
    """Describes the first place where `actual` departs. It may have more fields."""
    if isinstance(expected, Either):
        found = [difference(choice, actual, where) for choice in expected.choices]
        return found[0] if all(found) else None
    if isinstance(expected, dict) and isinstance(actual, dict):
        parts = [(key, value, actual.get(key, "nothing")) for key, value in expected.items()]
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        parts = list(zip(range(len(actual)), expected, actual))
    else:
        is_number = isinstance(expected, Approx) and type(actual) in (int, float)
        agrees = expected.allows(actual) if is_number else expected == actual
        return None if agrees else f"{where}: expected {expected!r}, got {actual!r}"
    found = (difference(wanted, got, f"{where}/{key}") for key, wanted, got in parts)
    return next(filter(None, found), None)
