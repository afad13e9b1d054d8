"""Random scripts give one picture, whichever way it is drawn."""

from harness import ScriptTest, seeds
from randomized.art import write_art
from randomized.scripts import random_script
from reference.script import Mode, Object


def with_gaps(script):
    """Points off the screen between all objects, so that the compiler finds no runs to fold."""
    away = Mode("away", ["vertex 0 (-9, -9)"], {})
    gaps = [Object(f"gap{index}", "point", 1, modes=[away]) for index in range(len(script.objects))]
    script.objects = [target for pair in zip(script.objects, gaps) for target in pair]
    return script


class Pictures(ScriptTest):
    def test_packets_draw_what_primitives_do(self):
        write_art(self.folder / "art")
        for seed in seeds(8):
            with self.subTest(seed=seed):
                self.assert_replays(
                    self.write(f"seed{seed}.morf", random_script(seed)), "--test", "t"
                )

    def test_loops_draw_what_single_objects_do(self):
        write_art(self.folder / "art")
        for seed in seeds(6):
            with self.subTest(seed=seed):
                script = random_script(seed, crowded=True)
                folded = self.render(self.write(f"seed{seed}.morf", script), "--test", "t")
                apart = self.render(
                    self.write(f"gaps{seed}.morf", with_gaps(script)), "--test", "t"
                )
                self.assert_same_picture(apart, folded)
