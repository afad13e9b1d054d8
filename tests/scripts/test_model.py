"""Random scripts do what the reference model does, however time is cut."""

from harness import ScriptTest, seeds
from randomized.art import write_art
from randomized.instances import as_instances
from randomized.scripts import random_script
from randomized.shorthand import in_shorthand
from reference.playback import Layout
from reference.trace import difference, predict

MAX_ADVANCE = 65535


def step_for(script, lines):
    """A --step that gives about that many lines."""
    ticks = sum(cue.value for cue in script.cues if cue.verb == "wait")
    return min(ticks // lines + 1, MAX_ADVANCE)


def at_ends_of_waits(script, step, trace):
    """The line that closes each `wait`, with all the signals since the one before."""
    lines = iter(trace)
    for cue in script.cues:
        if cue.verb == "wait":
            pieces = [next(lines) for _ in range(1 + len(range(0, cue.value, step)))]
            yield pieces[-1] | {"signals": [each for line in pieces for each in line["signals"]]}


class ModelTest(ScriptTest):
    def compare_script(self, script, seed, model=Layout):
        path, step = self.write(f"seed{seed}.morf", script), step_for(script, 60)
        fine, coarse = self.trace(path, step), self.trace(path, MAX_ADVANCE)
        for expected, actual in zip(predict(script, step, model), fine):
            where = f"{path} --step {step}: tick {expected['tick']}"
            self.assertIsNone(difference(expected, actual, where))
        self.assertIsNone(
            difference(
                list(at_ends_of_waits(script, MAX_ADVANCE, coarse)),
                list(at_ends_of_waits(script, step, fine)),
                f"{path} --step {step} against --step {MAX_ADVANCE}: wait",
            )
        )


class Model(ModelTest):
    def test_random_scripts(self):
        self.compare(crowded=False)

    def test_random_crowds(self):
        self.compare(crowded=True)

    def test_random_bodies(self):
        self.compare(crowded=False, short=True)

    def test_random_instances(self):
        self.compare(crowded=False, instanced=True, usual=4)

    def test_instances_with_crowds(self):
        self.compare(crowded=True, instanced=True, usual=2)

    def test_instances_with_long_tracks(self):
        self.compare(crowded=False, tabled=True, instanced=True, usual=2)

    def test_long_tracks(self):
        self.compare(crowded=False, tabled=True, usual=5)

    def test_crowds_of_any_form(self):
        self.compare(crowded=True, tabled=True, usual=5)

    def compare(self, crowded, short=False, tabled=False, instanced=False, usual=10):
        write_art(self.folder / "art")
        for seed in seeds(usual):
            with self.subTest(seed=seed):
                script = random_script(seed, crowded, tabled)
                script = in_shorthand(script, seed) if short else script
                if instanced:
                    script = as_instances(script, seed)
                    self.assert_compiles_cleanly(self.write("it.morf", script), level="-O0")
                self.compare_script(script, seed)
