"""Layout does what the reference model does, and costs only what can change."""

import re

from harness import MORF, ScriptTest, seeds
from randomized.art import write_art
from randomized.layouts import random_layout
from reference.trace import difference, predict

FONT = 'font "narrow" "art/narrow.fnt"\n'


class Layout(ScriptTest):
    def setUp(self):
        super().setUp()
        write_art(self.folder / "art")

    def source(self, text):
        self.command(MORF, "compile", self.write("it.morf", FONT + text), "-o", ".")
        return (self.folder / "it.c").read_text("utf-8")

    def test_random_layouts(self):
        for seed in seeds(12):
            with self.subTest(seed=seed):
                script = random_layout(seed)
                path = self.write(f"seed{seed}.morf", script)
                expected = list(predict(script, 4))
                self.assertIsNone(difference(expected, self.trace(path, 4), str(path)))

    def test_generated_code_has_no_warnings(self):
        for seed in seeds(2):
            with self.subTest(seed=seed):
                script = self.write(f"seed{seed}.morf", random_layout(seed + 4, shapes=True))
                self.assert_compiles_cleanly(script, *["--bank"] * (seed % 2), level="-O0")

    def test_what_cannot_change_is_the_code_of_plain_numbers(self):
        laid_out = """screen 100 50
            obj "row" rect { width 100%  height fit  fill "#fff"  padding 5  stack x gap 2
                obj "name" text { string "ABC" }
                obj "note" text { grow  string "abc abc abc abc abc abc" }
                obj "mark" sprite { size 4 4  dock 1 0.5 } }"""
        by_hand = """screen 100 50
            obj "row" rect { size 100 30  fill "#fff"
                obj "name" text { at (5, 5)  string "ABC" }
                obj "note" text { at (21, 5)  width 74  string "abc abc abc abc abc abc" }
                obj "mark" sprite { size 4 4  at (95, 15) } }"""
        self.assertEqual(self.source(laid_out), self.source(by_hand))

    def test_instances_share_their_code(self):
        def statements(count):
            source = self.source(f"""
                component "chip"
                    obj "chip" rect expose visible {{ size fit  fill "#fff"  padding 2  stack x
                        obj "label" text chars 8 {{}}
                        obj "mark" sprite {{ size 4 4 }} }}
                endcomponent
                obj "bag" empty {{ stack x gap 4 per 6  use "chip" "cell" count {count} }}""")
            return len(re.findall(r"self->laid\[[^;=]*\] =|morf__measure_text", source))

        self.assertGreater(statements(24), 0)
        self.assertEqual(statements(240), statements(24))
