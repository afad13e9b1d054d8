"""`morf size`. Its totals are held to the linker's by `make measure/report`."""

import re

from harness import MORF
from user import SLIDE, UserTest

MORE = """
font "f" "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf" size 8 glyphs "AB"
flipbook "book" clip "c" cel "dot" 1 endclip endbook
obj "player" sprite clips "book"
obj "label" text chars 2
action "針-long" track "dot" morf 9 right ease in move x vel 1 endmove trend actend
"""
DOT = 'texture, 4x4 PSMCT32, "dot"'


def rows(report: str) -> dict[str, list[int]]:
    found = re.findall(r"^ *(\d+) +(\d+) +(\d+)  (.*)", report, re.M)
    return {title: [int(number) for number in numbers] for *numbers, title in found}


class SizeTest(UserTest):
    def test_a_cross_compiler_gives_a_row_for_each_part(self):
        self.write("slide.morf", SLIDE + MORE)
        compiler = "clang --target=aarch64_be-none-elf -mgeneral-regs-only -O1"
        report = self.morf("size", "slide.morf", env={"CC": compiler})
        costs = rows(report)
        small, large = costs['action "back"'], costs['action "針-long"']
        self.assertTrue(0 < small[0] < large[0] and 0 < small[1] < large[1], report)
        for title in ('flipbook "book"', "glyphs and strings", "runtime", "or the GS writer"):
            self.assertGreater(costs[title][0], 0, title)
        self.assertEqual(0, costs["primitives of a frame"][1] % 40)
        parts = list(costs.values())[: list(costs).index("total")]
        for column in (0, 2):
            self.assertEqual(costs["total"][column], sum(part[column] for part in parts))
        self.assertRegex(report, r"\n +[1-9]\d* +draw\n")
        self.assertIn(f"`{compiler}`", report)

    def test_art_needs_no_compiler(self):
        for compiler, reason in [("/no/such/cc", "cannot run"), ("true", "no ELF objects")]:
            started = self.start(MORF, "size", "slide.morf", env={"CC": compiler})
            report, errors = self.finish(started)
            self.assertIn(reason, errors)
            # A header of 8 bytes and 16 texels of 4, which fill one block.
            self.assertEqual({DOT: [72, 0, 256], "all the art": [72, 0, 256]}, rows(report))

    def test_a_compiler_that_fails_is_quoted_once(self):
        started = self.start(MORF, "size", "slide.morf", env={"CC": "gcc -mno-such-cpu"})
        report, errors = self.finish(started, status=1)
        self.assertEqual(("", 1), (report, errors.count("unrecognized")))
