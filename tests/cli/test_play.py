"""`morf play`, driven by keys and the pointer in a window of Xvfb, and judged by its pixels."""

import os
import struct
import time
from collections.abc import Callable

from harness import MORF
from user import BLUE, GREEN, RED, SLIDE, UserTest, write_tile

PATIENCE_SECONDS = 120
# A 40x16 screen is zoomed 16 times, into a stage of 640x448 with a list to its right.
ZOOM, STAGE_WIDTH, STAGE_HEIGHT, ROW_HEIGHT, DOT_ROW = 16, 640, 448, 20, 200
OUTLINE, ERROR = (0xFF, 0xD2, 0x3F), (0x5C, 0x15, 0x19)

CONTROLS = """screen 40 16
flipbook "lamp"
    clip "red" cel "dot" 10 loop endclip
    clip "green" cel "green" 10 loop endclip
endbook
obj "root" empty
obj "dot" sprite parent "root" clips "lamp"
status "root" mode low vertex 0 (0, 4) endmode mode high vertex 0 (20, 4) endmode endstat
status "dot" mode near vertex 0 (0, 0) endmode mode far vertex 0 (10, 0) endmode endstat
action "poll" track "dot" set near move x vel 0 until call "hit" endmove set far trend actend
input "level" bind "root" 0 low 40 high endinput
"""

TOUCHED = """screen 40 16
input "level" range 0 40 endinput
obj "rail" empty {
    size 40 16  drag x "level" 0 40 step 2
    obj "dot" sprite { tex "dot"  y 4  mode end  x 40  endmode  follow "level"  0 rest  40 end }
}
on key back  input "level" 4  endon
"""


class Play(UserTest):
    def open(self, *options: str) -> None:
        reader, writer = os.pipe()
        server = self.start(
            "Xvfb",
            "-displayfd",
            writer,
            "-screen",
            0,
            "896x492x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-fbdir",
            self.folder,
            pass_fds=[writer],
        )
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        os.close(writer)
        with open(reader, encoding="ascii") as number:
            self.environment["DISPLAY"] = f":{int(number.readline())}"
        self.environment |= {"SDL_VIDEODRIVER": "x11", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        # SDL and fontconfig keep memory until the program ends.
        self.environment["ASAN_OPTIONS"] += ":detect_leaks=0"
        with (self.folder / "said").open("w") as said:
            self.player = self.start(MORF, "play", "slide.morf", *options, stderr=said)
        self.until(lambda: self.span(RED), "the window")
        self.point("mousemove", 5, 5)

    def close(self) -> None:
        self.keys("q")
        self.finish(self.player)

    def keys(self, *names: str) -> None:
        self.tool("xdotool", "key", *names)

    def point(self, *words: object) -> None:
        self.tool("xdotool", *words)

    def span(self, color: tuple[int, ...], y: int = DOT_ROW) -> tuple[int, int] | None:
        """Where a colour starts in a row of the stage, and how many pixels have it."""
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">20I", dump)
        start = header[0] + 12 * header[19] + y * header[12]
        row = [tuple(dump[at : at + 3][::-1]) for at in range(start, start + 4 * STAGE_WIDTH, 4)]
        return (row.index(color), row.count(color)) if color in row else None

    def until(self, holds: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            said = (self.folder / "said").read_text(encoding="utf-8")
            self.assertIsNone(self.player.poll(), said)
            self.assertLess(
                time.monotonic(), deadline, f"no sign of {what}: {self.span(RED)}\n{said}"
            )
            time.sleep(0.02)

    def see_dot(self, x: int, color: tuple[int, ...] = RED) -> None:
        self.until(lambda: self.span(color) == (x * ZOOM, 4 * ZOOM), f"{color} at {x}")

    def test_playing_pausing_stepping_and_scrubbing(self) -> None:
        self.open()
        self.see_dot(30)
        for keys, x in (
            ("2", 0),
            ("Up Return", 30),
            ("Home", 0),
            ("period period", 5),
            ("Right", 20),
            ("less less", 19),
            ("comma comma", 14),
            ("Left", 0),
            ("End", 30),
            ("2 Right", 0),
            ("comma BackSpace End", 5),
            ("r", 0),
            ("1 space", 30),
        ):
            self.keys(*keys.split())
            self.see_dot(x)
        self.point(
            "mousemove", 8, STAGE_HEIGHT + 10, "mousedown", 1, "mousemove", 320, 100, "mouseup", 1
        )
        self.see_dot(15)
        self.keys("l", "space")
        self.see_dot(30)
        self.until(lambda: self.span(RED) != (30 * ZOOM, 4 * ZOOM), "the loop")
        self.close()

    def test_reloading(self) -> None:
        self.open()
        self.see_dot(30)
        write_tile(self.folder / "dot.png", GREEN)
        self.see_dot(30, GREEN)
        self.write("saving", SLIDE.replace("(30, 4)", "(20, 4)")).rename(self.folder / "slide.morf")
        self.see_dot(20, GREEN)

        self.write("slide.morf", SLIDE.replace('tex "dot"', 'tex "new"'))
        self.until(lambda: self.span(ERROR, STAGE_HEIGHT - 2), "the error")
        self.assertIn("slide.morf:4:", (self.folder / "said").read_text(encoding="utf-8"))
        self.keys("Home")
        self.see_dot(0, GREEN)
        write_tile(self.folder / "new.png", BLUE)
        self.see_dot(0, BLUE)
        self.until(lambda: not self.span(ERROR, STAGE_HEIGHT - 2), "the error's end")

        (self.folder / "new.png").unlink()
        self.until(lambda: self.span(ERROR, STAGE_HEIGHT - 2), "the error")
        write_tile(self.folder / "new.PNG", RED)
        self.see_dot(0, RED)
        self.close()

    def test_inputs_calls_and_clips_outlive_a_reload(self) -> None:
        write_tile(self.folder / "green.png", GREEN)
        self.write("slide.morf", CONTROLS)
        self.open()
        self.keys("bracketright", "bracketright", "bracketright", "braceleft", "braceleft")
        self.see_dot(2)
        self.point("mousemove", STAGE_WIDTH + 128, ROW_HEIGHT + 10, "click", 1)
        self.see_dot(10)
        self.point("click", 5, "key", "Return")
        self.see_dot(20)
        self.point("mousemove", STAGE_WIDTH + 50, 4 * ROW_HEIGHT + 10, "click", 1)
        self.see_dot(20, GREEN)
        renumbered = CONTROLS.replace(
            'obj "root"', 'obj "first" empty action "new" actend obj "root"'
        )
        renumbered = renumbered.replace(
            'clip "green"', 'clip "other" cel "dot" 10 endclip clip "green"'
        )
        self.write("slide.morf", renumbered.replace("(10, 0)", "(15, 0)"))
        self.see_dot(25, GREEN)
        self.close()

    def test_a_test_as_the_run_and_the_view(self) -> None:
        self.write("slide.morf", SLIDE + 'test "t" play "go" wait 36 stop "go" endtest\n')
        self.open("--test", "t")
        self.see_dot(18)
        self.keys("minus")
        self.until(lambda: self.span(RED) == (296, 48), "a zoom of 12")
        self.point("mousedown", 1, "mousemove", 29, 5, "mouseup", 1)
        self.until(lambda: self.span(RED) == (320, 48), "a pan")
        self.point("click", 4)
        self.until(lambda: self.span(RED) == (320, 64), "a zoom of 16")
        self.keys("0", "o")
        self.until(lambda: self.span(OUTLINE) == (18 * ZOOM, 2), "the outline")
        self.keys("o", "Tab")
        self.until(lambda: self.span(RED) == (18 * ZOOM + 128, 64), "the whole window")
        self.close()

    def test_it_cannot_start(self) -> None:
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
            self.environment.pop(name, None)
        self.environment["XDG_RUNTIME_DIR"] = str(self.temporary)
        self.environment["ASAN_OPTIONS"] += ":detect_leaks=0"
        self.refused("cannot open a window", "play", "slide.morf")
        self.refused('no action "og"', "play", "slide.morf", "--play", "og")
        self.refused('cannot read "absent.morf"', "play", "absent.morf")
        fonts = self.write("fonts.conf", "<fontconfig><cachedir>cache</cachedir></fontconfig>")
        self.refused("no font found", "play", "slide.morf", env={"FONTCONFIG_FILE": str(fonts)})

    def test_a_layout_gets_the_pointer_and_the_keys(self) -> None:
        self.write("slide.morf", TOUCHED)
        self.open()
        self.see_dot(0)
        self.point("mousemove", 30 * ZOOM + 2, DOT_ROW, "mousedown", 1)
        self.see_dot(30)
        self.point("mousemove", 20 * ZOOM + 2, DOT_ROW, "mouseup", 1)
        self.see_dot(20)
        self.keys("Return", "Right", "Right", "Return")
        self.see_dot(24)
        self.keys("Escape")
        self.see_dot(4)
        self.keys("i", "Return", "Right", "bracketright")
        self.see_dot(6)
        self.close()
