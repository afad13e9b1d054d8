"""`when` groups and `on` handlers, and as much of touch as a press on a fixed pad needs."""

from __future__ import annotations

import math
import operator
from collections import deque

from .morfing import Morfing, signed_sizes
from .playback import Layout
from .script import Condition, Cue, Mode, Morf, Object, Script, When
from .state import State, property_of, rest_among

COMPARISONS = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt,
    "<=": operator.le, ">=": operator.ge,
}  # fmt: skip


def grouped(whens: list[When]) -> list[list[When]]:
    """Lines that share a property, directly or through others."""
    groups: list[tuple[set[str], list[When]]] = []
    for when in whens:
        properties, lines = set(map(property_of, when.mode.settings)), [when]
        for other in [group for group in groups if group[0] & properties]:
            groups.remove(other)
            properties, lines = properties | other[0], lines + other[1]
        groups.append((properties, lines))
    return [sorted(lines, key=whens.index) for _, lines in groups]


class Group:
    def __init__(self, target: Object, lines: list[When], state: State) -> None:
        self.target = target
        self.lines = lines
        self.state = state
        self.rest = rest_among(target, [line.mode for line in lines])
        self.signed = signed_sizes([Morf(0, each) for each in (self.rest, *(n.mode for n in lines))])
        self.aim: When | None = None
        self.morfing: Morfing | None = None

    @property
    def due(self) -> float:
        return self.morfing.due if self.morfing else math.inf

    def run(self, ticks: int) -> None:
        if self.morfing and self.morfing.run(ticks):
            self.morfing = None

    def aim_at(self, aim: When | None, at_once: bool) -> None:
        timed = aim or self.aim
        mode = Mode("", [], self.rest.settings | (aim.mode.settings if aim else {}))
        step = Morf(0 if at_once else timed.ticks, mode, "direct", timed.ease)
        self.aim, self.morfing = aim, Morfing(step, self.state, {}, self.signed)
        if not step.ticks:
            self.run(0)


class ReactingLayout(Layout):
    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self.handlers = [each for target in script.objects for each in target.handlers]
        self.handlers += script.handlers
        self.waiting: deque[list[Cue]] = deque()
        self.wanted: Object | None = None  # by a `focus` cue
        self.touched: dict[str, Object | None] = {"pressed": None, "focused": None}
        self.groups = [
            Group(target, lines, self.states[target])
            for target in script.objects
            for lines in grouped(target.whens)
        ]
        self._aim(at_once=True)
        self.happen("start")
        self._react()

    def happen(self, event: str, subject: str | None = None) -> None:
        if not self.muted:
            self.waiting.append(self._cues_for(event, subject))

    def _cues_for(self, event: str, subject: str | None) -> list[Cue]:
        fitting = [each for each in self.handlers if (each.event, each.subject) == (event, subject)]
        return [cue for handler in fitting for cue in handler.cues]

    def _holds(self, condition: Condition, owner: Object) -> bool:
        if condition.test in COMPARISONS:
            return COMPARISONS[condition.test](self.gauges[condition.subject].goal, condition.value)
        takers = [each for each in owner.lineage() if each.handlers and each.kind != "window"]
        subject = self.objects[condition.subject] if condition.subject else [*takers, owner][0]
        if condition.test == "disabled":
            return any(self.states[each]["disabled"] for each in subject.lineage())
        touched = self.touched[condition.test]
        if condition.test == "focused" and touched:
            return subject in touched.lineage()
        return subject is touched

    def _aim(self, at_once: bool = False) -> None:
        """Those that disable come first, since others may watch that."""
        for group in sorted(self.groups, key=lambda each: "disabled" not in each.rest.settings):
            holding = (line for line in group.lines if self._holds(line.condition, group.target))
            aim = next(holding, None)
            if aim is not group.aim:
                group.aim_at(aim, at_once)

    def _react(self) -> None:
        while self.waiting:
            self._run(self.waiting.popleft())
        self._aim()
        wanted, self.wanted = self.wanted, None
        if wanted:
            self._focus(wanted)
            self._react()

    def _run(self, cues: list[Cue]) -> None:
        for cue in cues:
            if cue.verb == "signal":
                self.signal(cue.names[0])
            elif cue.verb == "focus":
                self.wanted = self.objects[cue.names[0]]
            elif cue.verb == "input":
                self._set(cue)
            else:
                super().obey(cue)

    def _set(self, cue: Cue) -> None:
        gauge = self.gauges[cue.names[0]]
        before, wrap = gauge.goal, gauge.source.wrap
        value = {None: cue.value, "toggle": int(not before), "by": before + (cue.value or 0)}
        gauge.set(value[cue.manner] if wrap else min(max(value[cue.manner], -(2**31)), 2**31 - 1))
        for handler in self.handlers:
            if handler.event in COMPARISONS and handler.subject == cue.names[0]:
                holds = COMPARISONS[handler.event]
                if holds(gauge.goal, handler.value) and not holds(before, handler.value):
                    self.waiting.append(handler.cues)

    def _focus(self, target: Object) -> None:
        old, self.touched["focused"] = self.touched["focused"], target
        if old is not target:
            self._run(self._cues_for("blur", old.name) if old else [])
            self._run(self._cues_for("focus", target.name))

    def _lift(self) -> None:
        pad, self.touched["pressed"] = self.touched["pressed"], None
        self._run(self._cues_for("release", pad.name))
        self._focus(pad)
        self._run(self._cues_for("tap", pad.name))

    def obey(self, cue: Cue) -> None:
        if cue.verb == "press":
            self.touched["pressed"] = self.objects[cue.names[0]]
            self._run(self._cues_for("press", cue.names[0]))
        elif cue.verb == "release":
            self._lift()
        else:
            self._run([cue])
        self._react()

    def advance(self, ticks: int) -> None:
        while ticks:
            runners = [*self.groups, *self.players, *self.layers.values()]
            piece = int(min([ticks, *(runner.due for runner in runners)]))
            ticks -= piece
            for group in self.groups:
                group.run(piece)
            super().advance(piece)
            self._react()
