"""NAME_hit, which reads tables, agrees with NAME_contains, which runs the code that draws."""

from harness import MORF, ROOT, ScriptTest, seeds
from randomized.controls import random_controls


class Hits(ScriptTest):
    def test_random_trees(self):
        for seed in seeds(4):
            with self.subTest(seed=seed):
                text, code = random_controls(seed), self.folder / f"code{seed}"
                self.command(MORF, "compile", self.write(f"seed{seed}.morf", text), "--name", "it", "-o", code)
                (code / "facts.h").write_text(text.rpartition("# ")[2])
                sources = code / "it.c", ROOT / "tests/touch/hits.c"
                self.command(self.build(code / "hits", "-O0", f"-I{code}", f"-I{ROOT / 'tests'}", *sources), seed)
