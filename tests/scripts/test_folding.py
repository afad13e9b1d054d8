"""Like objects share their drawing code, in any order, and still draw what each would alone."""

import re

from harness import MORF, ScriptTest, seeds
from randomized.art import write_art
from randomized.throngs import Throng

# No two long strips share code, so these keep all other objects apart. They have no length.
SPACER = ' obj "spacer{}" lstrip vertex 6'


def placed(name, kind, lines):
    return f'obj "{name}" {kind} status "{name}" mode a {lines} endmode endstat\n'


class Folding(ScriptTest):
    def source(self, text):
        self.command(MORF, "compile", self.write("it.morf", text), "-o", ".")
        return (self.folder / "it.c").read_text("utf-8")

    def test_loops_draw_what_single_objects_do(self):
        write_art(self.folder / "art")
        for seed in seeds(6):
            with self.subTest(seed=seed):
                throng, run = Throng(seed), ("--play", "go", "--ticks", 30)
                folded = self.write(f"folded{seed}.morf", throng.script())
                apart = self.write(f"apart{seed}.morf", throng.script(SPACER))
                self.assert_same_picture(self.render(apart, *run), self.render(folded, *run))
                self.assertLess(self.source(throng.script()).count("morf__visit("), 30)

    def test_repeating_groups_are_one_loop(self):
        def pairs(count, options):
            return "".join(
                placed(f"s{k}", f"sprite {options}", f"vertex 0 ({k * k % 97}, {k}) size 9 {k}")
                + placed(f"b{k}", f'box parent "s{k}"', f"vertex 0 (0, 0) (9, {k % 7})")
                for k in range(count)
            )

        for options in ("", "expose position color"):
            with self.subTest(options):
                self.assertEqual(self.source(pairs(64, options)).count("morf__visit("), 2)

    def test_stack_grows_with_depth_and_not_with_size(self):
        def spaces(parent_of):
            pivots = (placed(f"p{k}", f"pivot {parent_of(k)}", f"angle {k + 1}") for k in range(60))
            leaves = (placed(f"s{k}", f'sprite parent "p{k}"', "size 2 2") for k in range(60))
            return int(re.search(r"space\[(\d+)\];", self.source("".join([*pivots, *leaves])))[1])

        self.assertEqual(spaces(lambda k: ""), 1)
        self.assertEqual(spaces(lambda k: f'parent "p{k - 1}"' * (k % 3 > 0)), 3)
