"""`--panel`."""

from pictures import read_png
from user import UserTest

SWATCHES = """screen 3 1
obj "a" sprite status "a" mode m size 3 1 color 0 {200,100,45,128} endmode endstat
obj "b" sprite status "b" mode m size 1 1 color 0 {255,255,255,128} endmode endstat
obj "c" sprite status "c"
    mode m vertex 0 (2, 0) size 1 1 blend add color 0 {7,7,7,128} endmode
endstat
"""


class Panel(UserTest):
    def seen(self, panel):
        self.write("swatches.morf", SWATCHES)
        self.morf("render", "swatches.morf", "--panel", panel, "-o", "out.png")
        return [pixel[:3] for pixel in read_png(self.folder / "out.png")[0]]

    def test_each_depth_shows_what_its_panel_would(self):
        def greys(*levels):
            return [(level,) * 3 for level in levels]

        for panel, pixels in {
            "bgr888": [(255, 255, 255), (200, 100, 45), (207, 107, 52)],
            # The sum starts from the rounded colour, as it does on the device.
            "rgb565_le": [(255, 255, 255), (206, 101, 41), (214, 109, 49)],
            "grey8": greys(255, 124, 131),
            "grey4": greys(255, 0x77, 0x88),
            "mono_pages": greys(255, 0, 255),
        }.items():
            self.assertEqual(pixels, self.seen(panel), panel)

    def test_an_animation_takes_it_too(self):
        self.morf("render", "slide.morf", "--play", "go", "--panel", "grey8", "-o", "out.gif")
        self.tool("convert", "out.gif[0]", "PNG24:first.png")
        self.assertEqual((77, 77, 77), read_png(self.folder / "first.png")[5][1][:3])

    def test_wrong_usage(self):
        line = "render", "slide.morf", "--panel"
        self.refused('mono_rows or mono_pages, not "565"', *line, "565", "-o", "a.png", status=2)
        self.refused("cannot go with a .gifpkt", *line, "grey8", "-o", "a.gifpkt", status=2)
