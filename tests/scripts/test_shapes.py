"""Scripts of shapes, masks and mattes."""

from harness import MORF, ScriptTest, seeds
from randomized.figures import CELL, COLUMNS, Figures

# A shape that may change can take other code than one that cannot, and each has its own error.
COVERAGE_TOLERANCE = 40
CROSSINGS_IN_A_CELL = 3
MAIN = """#include "it.h"
int main(void) {
    static it_layout it;
    static morf_prim prims[IT_MAX_PRIMS];
    it_init(&it);
    return (int)it_draw(&it, prims);
}
"""


class Shapes(ScriptTest):
    def test_morphs_in_loops_draw_what_still_single_shapes_do(self):
        for seed in seeds(4):
            with self.subTest(seed=seed):
                figures = Figures(seed)
                drawn = self.assert_replays(
                    self.write(f"moving{seed}.morf", figures.script()), "--test", "t"
                )
                wanted = self.render(self.write(f"still{seed}.morf", figures.still()), "--test", "t")
                cells = [
                    y // CELL * COLUMNS + x // CELL
                    for y, rows in enumerate(zip(wanted, drawn))
                    for x, pixels in enumerate(zip(*rows))
                    if max(abs(a - b) for a, b in zip(*pixels)) > COVERAGE_TOLERANCE
                ]
                wrong = {cell: cells.count(cell) for cell in set(cells)}
                self.assertLessEqual(max(wrong.values(), default=0), CROSSINGS_IN_A_CELL, wrong)
                self.assertGreater(len({pixel for row in drawn for pixel in row}), 100)

    def symbols_of(self, text):
        self.command(MORF, "compile", self.write("it.morf", text), "-o", ".")
        self.write("main.c", MAIN)
        self.build(self.folder / "it", "main.c", "it.c")
        return self.command("nm", "it")

    def test_round_shapes_link_no_path_code(self):
        script = """
            obj "dial" pivot { angle 30deg  magni 2
                obj "card" rect { size 40 20  radius 4  stroke 2 "#fff"  mask on
                    fill linear (0, 0) (0, 9) 0 "#f00" 1 "#00f"
                    obj "dot" ellipse { size 4 4  fill "#fff"  mode big size 8 8 endmode }
                    obj "hand" line { vertex 1 (9, 9)  stroke 2 "#fff"  cap round } } }
            obj "oval" ellipse { size 9 4  stroke 1 "#fff" }
            obj "ring" arc { radius 9  sweep 0 900  stroke 3 "#fff"  cap round  %s }
            obj "ticks" arc { radius 30  stroke 4 "#fff"  dash 2 5 }
            obj "chart" lstrip vertex 3 { vertex 1 (4, 9) (8, 0)  stroke 2 "#fff"  join round }
            action "go" track "dot" morf 9 big trend actend"""
        self.assertNotRegex(self.symbols_of(script % ""), "morf__(fill|stroke)_path|morf__trace")
        self.assertIn("morf__stroke_path", self.symbols_of(script % "dash 1 2"))

    def test_path_code_that_is_there_anyway_draws_ovals_and_turned_rects(self):
        script = """obj "oval" ellipse { size 20 9  fill "#fff" }
            obj "turn" pivot { angle 9deg  obj "card" rect { size 9 9  radius 2  fill "#fff" } }
            action "go" track "oval" wait 9 trend actend """
        small = "morf__(put_round_ellipse|put_turned_rect)"
        self.assertRegex(self.symbols_of(script), small)
        self.assertNotRegex(self.symbols_of(script), "morf__fill_path")
        path = 'obj "wedge" path { data "M0 0H9V9Z"  fill "#fff" }'
        self.assertNotRegex(self.symbols_of(script + path), small)

    def test_a_trace_has_a_box_and_a_colour_for_each_paint(self):
        script = """obj "o" rect { at (10, 20)  size 8 4  anchor 0.5 0  fill "#f00"  stroke 2 "#00f" }
            test "t" wait 1 endtest"""
        shape = self.trace(self.write("it.morf", script), 1)[0]["objects"]["o"]
        self.assertEqual(shape["origin"], [10, 20])
        self.assertEqual(shape["points"][::2], [[6, 20], [14, 24], [5, 19], [15, 25]])
        self.assertEqual(shape["colors"], [[255, 0, 0, 128], [0, 0, 255, 128]])
