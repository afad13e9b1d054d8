"""`when` groups and handlers do what the reference model does, however time is cut."""

import test_model
from harness import seeds
from randomized.art import write_art
from randomized.states import random_states
from reference.reacting import ReactingLayout


class States(test_model.ModelTest):
    def test_random_states(self):
        write_art(self.folder / "art")
        for seed in seeds(6):
            with self.subTest(seed=seed):
                script = random_states(seed, crowded=seed % 4 == 3)
                self.compare_script(script, seed, ReactingLayout)
