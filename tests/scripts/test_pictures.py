"""Random scripts give one picture, whichever way it is drawn."""

from harness import ScriptTest, seeds
from randomized.art import write_art
from randomized.scripts import random_script


class Pictures(ScriptTest):
    def test_packets_draw_what_primitives_do(self):
        write_art(self.folder / "art")
        for seed in seeds(8):
            with self.subTest(seed=seed):
                self.assert_replays(
                    self.write(f"seed{seed}.morf", random_script(seed)), "--test", "t"
                )
