"""A random script made into a component, and used several times with other values."""

from reference.components import Assembly, Component, Use, all_steps, copied
from reference.script import Input, Mode, Morf, Move, Object, Repeat, Script, Wait, block

from .dice import Dice
from .modes import ModeWriter


def under_one_root(script: Script) -> None:
    """Nests every object in its parent's body, and puts them in the order that this gives."""
    root = Object("root", "empty", 1, modes=[Mode("rest", [], {})], body=[])
    for target in script.objects:
        start = target.modes[0] if target.modes else Mode("rest", [], {})
        target.modes.insert(0, Mode("rest", list(start.lines), dict(start.settings)))
        target.parent, target.body, target.is_nested = target.parent or root, [], True
        target.parent.body.append(target)

    def family(target: Object) -> list[Object]:
        return [target, *(each for child in target.body for each in family(child))]

    script.objects = family(root)


class Varier:
    """Changes some of a script's numbers, and nothing else of its text."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def vary(self, script: Script) -> Script:
        variant = copied(script)
        for target in variant.objects:
            for mode in target.modes:
                self._vary_mode(target, mode)
        for source in variant.inputs:
            self._vary_input(source)
        tracks = [track for action in variant.actions for track in action.tracks]
        for step in (step for track in tracks for step in all_steps(track.steps)):
            if isinstance(step, (Wait, Morf)):
                step.ticks = self._more(step.ticks)
            elif isinstance(step, Repeat):
                step.count = self._more(step.count)
            elif isinstance(step, Move):
                self._vary_move(step)
        return variant

    def _more(self, count: int | None) -> int | None:
        changes = count and count < 60000 and self.dice.chance(0.3)
        return count + self.dice.randint(1, 3) if changes else count

    def _vary_mode(self, target: Object, mode: Mode) -> None:
        writer = ModeWriter(self.dice, target, [])
        for index, line in enumerate(mode.lines):
            word, _, rest = line.partition(" ")
            if word in ("vertex", "color") and self.dice.chance(0.3):
                mode.lines[index], settings = writer.vertex_line(word, rest.split()[0])
                mode.settings |= settings

    def _vary_input(self, source: Input) -> None:
        source.chase = self._more(source.chase)
        if source.start is not None and self.dice.chance(0.5):
            source.start = self.dice.input_value()
        for bind in source.binds:
            if bind.stops and bind.stops[-1][0] < 2**30 and self.dice.chance(0.3):
                bind.stops = [(value + 7, mode) for value, mode in bind.stops]

    def _vary_move(self, move: Move) -> None:
        for motion in move.motions:
            if motion.vel and self.dice.chance(0.3):
                motion.vel = -motion.vel
        for until in move.untils:
            if until.subject == "time":
                until.value = self._more(until.value)


def as_instances(script: Script, seed: int) -> Assembly:
    dice = Dice(seed, crowded=False)
    under_one_root(script)
    component = Component("it", [script, *(Varier(dice).vary(script) for _ in range(2))])
    uses = [Use("alone", [dice.randrange(3)]), Use("row", dice.sample(range(3), 2), is_array=True)]
    uses = dice.sample(uses, 2) if dice.chance(0.7) else [Use("a", [1]), Use("b", [2])]
    written = [component.use(use) for use in uses]
    assembly = Assembly(script.preamble, script.flipbooks, written=[component])
    holders = ["pair[0]", "pair[1]"] if len(script.objects) < 8 and dice.chance(0.5) else [""]
    if holders[0]:
        inside = block('obj "both" empty {', written, "}")
        written = ['use "two" "pair" count 2', block('component "two"', [inside], "endcomponent")]
    assembly.written += written

    cue_lists = []
    for holder in holders:
        parent = Object(holder, "empty", 1) if holder else None
        assembly.objects += [parent] if parent else []
        for name, variant in (each for use in uses for each in use.instances(holder and f"{holder}.")):
            first = len(assembly.objects)
            cue_lists.append(assembly.add(component, name, variant))
            assembly.objects[first].parent = parent
    for same_cues in zip(*cue_lists):
        waits = same_cues[0].verb == "wait"
        assembly.cues += same_cues[:1] if waits else dice.some(same_cues, 0.7)
    return assembly
