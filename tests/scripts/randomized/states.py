"""Random scripts with `when` lines and handlers."""

from reference.reacting import COMPARISONS
from reference.script import (
    Condition, Cue, Handler, Input, Mode, Object, PressCue, Repeat, Script, Signal, Step, When,
)  # fmt: skip

from .scripts import Family, ScriptWriter
from .shorthand import morfs_in
from .steps import random_ease, takes_time

PAD = 10  # the side of an object that takes touch
Event = tuple[str, str | None]


def signals_in(steps: list[Step]) -> set[str]:
    inner = [signals_in(step.steps) for step in steps if isinstance(step, Repeat)]
    return {step.name for step in steps if isinstance(step, Signal)}.union(*inner)


class StateWriter(ScriptWriter):
    def __init__(self, seed: int, crowded: bool) -> None:
        super().__init__(seed, crowded, tabled=False)
        dice, script = self.dice, self.script
        script.inputs += [Input(dice.name("input"), dice.maybe(0.5, 1)) for _ in range(2)]
        script.inputs[-1].wrap = dice.maybe(0.5, 3)
        self.pads = [self._add_pad(index) for index in range(dice.choice((0, 2, 3)))]
        self._add_disabling()
        for family in self.families:
            self._add_whens(family)
        self._add_handlers()
        self._stir_cues()

    def _share_out(self, family: Family) -> None:
        super()._share_out(family)
        named = family.members[0].properties
        for owner, names in list(family.owned.items()):
            taken = [name for name in names if name in named and self.dice.chance(0.6)]
            family.owned[owner] = [name for name in names if name not in taken]
            family.owned.setdefault("when", []).extend(taken)

    def _add_pad(self, index: int) -> Object:
        x = 2 * PAD * index
        place = {"x0": float(x), "width": float(PAD), "height": float(PAD)}
        pad = Object(self.dice.name("o"), "sprite", 1, body=[])
        pad.modes = [Mode("m0", [f"x {x}", f"size {PAD} {PAD}"], place)]
        pad.handlers = [Handler("tap", pad.name)]
        self.script.objects.append(pad)
        return pad

    def _comparison(self) -> Condition:
        dice = self.dice
        source = dice.choice(self.script.inputs + self.script.inputs[-2:])
        return Condition(dice.choice(list(COMPARISONS)), source.name, dice.randint(0, 2))

    def _condition(self) -> Condition:
        dice = self.dice
        if self.pads and dice.chance(0.3):
            return Condition(dice.choice(("pressed", "focused")), dice.choice(self.pads).name)
        if dice.chance(0.25):
            return Condition("disabled", dice.maybe(0.5, dice.choice(self.script.objects).name))
        return self._comparison()

    def _add_disabling(self) -> None:
        """By a `when` on some objects, and by one track on others."""
        dice = self.dice
        tracks = [track for action in self.script.actions for track in action.tracks]
        for target in self.script.objects:
            own = [track for track in tracks if track.target is target]
            if target in self.pads or dice.chance(0.6):
                continue
            if not own or dice.chance(0.5):
                target.modes.append(Mode(f"off{len(target.modes)}", ["disable"], {"disabled": True}))
                target.whens.append(When(self._comparison(), target.modes[-1]))
                continue
            for step in morfs_in(own[0].steps):
                off = dice.chance(0.5)
                lines = [*step.mode.lines, "disable" if off else "enable"]
                step.mode = Mode(f"off{len(target.modes)}", lines, step.mode.settings | {"disabled": off})
                target.modes.append(step.mode)

    def _add_whens(self, family: Family) -> None:
        """The members get lines of one form, which differ in their numbers or not."""
        dice, owned = self.dice, family.owned.get("when")
        for _ in range(dice.randint(1, 4) if owned else 0):
            names, form, condition = dice.some(owned, 0.5), dice.randrange(60), self._condition()
            ticks, ease = dice.maybe(0.8, dice.ticks()) or 0, dice.maybe(0.5, random_ease(dice))
            differ = dice.chance(0.5)
            for index, member in enumerate(family.members):
                if differ and condition.value is not None:
                    condition = Condition(condition.test, self._comparison().subject, index % 3)
                time = max(ticks - index * differ, min(ticks, 1))
                mode = member.add(names, form)
                member.target.whens.append(When(condition, mode, time, ease if time else None))

    def _handler_cue(self, signals: list[str]) -> Cue:
        dice = self.dice
        verbs = ["play", "play", "request", "stop", "signal", "input", "input", "input"]
        verb = dice.choice(verbs + ["focus"] * bool(self.pads))
        if verb == "input":
            manner = dice.choice((None, "by", "toggle"))
            value = None if manner == "toggle" else dice.choice((0, 1, 2, -1, dice.input_value()))
            return Cue(verb, (self._comparison().subject,), value, manner)
        names = {"signal": signals, "focus": [pad.name for pad in self.pads]}
        return Cue(verb, (dice.choice(names.get(verb, [a.name for a in self.script.actions])),))

    def _add_handlers(self) -> None:
        dice, script = self.dice, self.script
        tracks = [track for action in script.actions for track in action.tracks]
        given = set().union(*(signals_in(track.steps) for track in tracks))
        # Everything that may follow from an event in no time, more cautiously than the compiler.
        follows: dict[Event, set[Event]] = {}
        for action in script.actions:
            opening = {("signal", name) for t in action.tracks for name in signals_in(t.steps)}
            lasts = any(takes_time(track.steps) for track in action.tracks)
            follows["play", action.name] = opening | (set() if lasts else {("end", action.name)})
            follows["end", action.name] = {("play", action.then)}

        def leads_to(event: Event, goal: Event) -> bool:
            seen, todo = {event}, [event]
            while todo:
                fresh = follows.get(todo.pop(), set()) - seen
                seen |= fresh
                todo += fresh
            return goal in seen

        for _ in range(dice.randint(3, 12)):
            handler, cause = self._empty_handler(sorted(given))
            for cue in [self._handler_cue([*sorted(given), "echo"]) for _ in range(3)]:
                kind = {"request": "play"}.get(cue.verb, cue.verb)
                effect = (kind, None if kind == "focus" else cue.names[0])
                if dice.chance(0.7) and not leads_to(effect, cause):
                    follows.setdefault(cause, set()).add(effect)
                    handler.cues.append(cue)
                    given |= {cue.names[0]} if kind == "signal" else set()

    def _empty_handler(self, signals: list[str]) -> tuple[Handler, Event]:
        dice, script = self.dice, self.script
        kind = dice.choice(["start", "end", "input", "input"] + ["signal"] * 2 * bool(signals))
        if self.pads and dice.chance(0.4):
            pad, event = dice.choice(self.pads), dice.choice("press release tap focus blur".split())
            pad.handlers.append(Handler(event, pad.name))
            return pad.handlers[-1], ("focus" if event in ("focus", "blur") else event, None)
        if kind == "input":
            condition = self._comparison()
            script.handlers.append(Handler(condition.test, condition.subject, condition.value))
        else:
            subjects = {"start": [None], "signal": signals, "end": [a.name for a in script.actions]}
            script.handlers.append(Handler(kind, dice.choice(subjects[kind])))
        return script.handlers[-1], (kind, script.handlers[-1].subject)

    def _stir_cues(self) -> None:
        dice, cues, is_down = self.dice, [], False
        for cue in self.script.cues:
            for _ in range(dice.randint(0, 2) if cue.verb == "wait" else 0):
                cues.append(Cue("input", (self._comparison().subject,), dice.randint(0, 2)))
            if cue.verb == "wait" and self.pads and dice.chance(0.7):
                index = dice.randrange(len(self.pads))
                press = PressCue("press", (self.pads[index].name,), at=(2 * PAD * index + 5, 5))
                cues.append(Cue("release") if is_down else press)
                is_down = not is_down
            cues.append(cue)
        self.script.cues = cues


def random_states(seed: int, crowded: bool = False) -> Script:
    script = StateWriter(seed, crowded).script
    for target in script.objects:
        target.body = [] if target.whens or target.handlers else None
    return script
