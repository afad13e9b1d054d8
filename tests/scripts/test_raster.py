"""What a script asks of the rasterizer: parts of textures, photos, and only the loops it needs."""

import re

from harness import MORF, ScriptTest
from pictures import write_png

RED, GREEN = (255, 0, 0, 255), (0, 200, 0, 255)


def obj(name, kind, mode, more=""):
    return f'obj "{name}" {kind} {more} status "{name}" mode only {mode} endmode endstat\n'


class Raster(ScriptTest):
    def setUp(self):
        super().setUp()
        cells = [[GREEN if 9 <= x < 18 and 4 <= y < 8 else RED for x in range(36)] for y in range(16)]
        write_png(self.folder / "cells.png", cells)
        sky = [[(x * 4, y * 4, 201, 255) for x in range(60)] for y in range(60)]
        write_png(self.folder / "sky.png", sky)

    def script(self, *parts, side=64):
        return self.write("scene.morf", f"screen {side} {side}\n" + "".join(parts))

    def loops(self, *parts, options=(), side=320):
        self.command(MORF, "compile", self.script(*parts, side=side), "-o", self.folder / "out", *options)
        code = (self.folder / "out/scene.c").read_text(encoding="utf-8")
        table = re.search(r"morf__loops scene_loops = \{(.*?)\};", code, re.DOTALL)[1]
        return set(re.findall(r"morf__(\w+)", table))

    def test_a_part_shows_nothing_of_its_neighbours_on_either_back_end(self):
        cell = 'tex "cells" uv 0.25 0.25 uvsize 0.25 0.25'
        picture = self.assert_replays(
            self.script(
                obj("a", "zoom", f"{cell} vertex 0 (1, 1) (30, 20) filter linear"),
                obj("b", "sprite", f"{cell} vertex 0 (35.5, 2.5) size 18 8 flip xy"),
                obj("c", "spin", f"{cell} vertex 0 (14, 26) size 36 20 angle 200 filter linear"),
            ),
            "--ticks",
            0,
        )
        self.assertEqual({(0, 0, 0), GREEN[:3]}, {pixel for row in picture for pixel in row})

    def test_a_script_names_only_the_loops_that_it_can_reach(self):
        self.assertEqual(set(), self.loops(obj("a", "sprite", "size 9 9")))
        self.assertEqual({"raster_line"}, self.loops(obj("a", "line", "vertex 0 (1, 1) (9, 5)")))
        turned = obj("a", "spin", 'tex "cells" angle 100 filter linear')
        self.assertEqual(
            {"raster_quad", "blit_psmt4", "run_psmt4", "filter_psmt4"}, self.loops(turned)
        )
        self.assertEqual({"raster_quad", "filter_psmt4"}, self.loops(turned, side=64))
        # The program may set any texture there, and a bank may bring any format.
        exposed = obj("a", "sprite", 'tex "cells" filter linear uv 0.5 0', "expose tex")
        self.assertLessEqual({"filter_any", "part_texels"}, self.loops(exposed))
        self.assertLessEqual({"filter_any", "run_psmt8"}, self.loops(turned, options=["--bank"]))

    def test_a_photo_goes_to_16_bits_on_request(self):
        photo = obj("a", "sprite", 'tex "sky"')
        self.assertEqual({"run_psmct32"}, self.loops(photo))
        options = ["--colors", "32768"]
        self.assertEqual({"blit_psmct16", "run_psmct16"}, self.loops(photo, options=options))
        for more, blues in (([], {200}), (["--dither"], {200, 208})):
            picture = self.render(self.script(photo), "--ticks", 0, *options, *more)
            self.assertEqual(blues, {pixel[2] for row in picture[:60] for pixel in row[:60]})
