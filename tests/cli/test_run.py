"""The commands that run generated code: `test`, `trace` and `render`."""

import json
import os
import pty
import signal
from typing import Any

from harness import MORF
from pictures import Picture, read_png, write_png
from user import BLACK, GREEN, RED, SLIDE, UserTest, write_tile

PICTURE_TEST = 'test "looks" play "go" wait 60 expect picture "shots/end.png" endtest\n'
LOOP = 'action "pace" loop track "dot" morf 30 right morf 30 left trend actend\n'


class Tests(UserTest):
    def test_tap(self) -> None:
        self.write(
            "slide.morf",
            SLIDE + 'test "a # TODO" play "go" wait 60 endtest\n'
            'test "fresh" expect "dot" at (0, 4) expect done endtest\n',
        )
        self.assertEqual("1..2\nok 1 - a \\# TODO\nok 2 - fresh\n", self.morf("test", "slide.morf"))
        self.assertEqual("1..1\nok 1 - fresh\n", self.morf("test", "slide.morf", "--test", "fresh"))
        self.refused('did you mean "fresh"', "test", "slide.morf", "--test", "fersh")

    def test_no_tests_need_no_compiler(self) -> None:
        self.assertEqual("1..0\n", self.morf("test", "slide.morf", env={"CC": "absent"}))

    def test_a_parent_that_ignores_its_children_does_not_matter(self) -> None:
        self.write("slide.morf", SLIDE + 'test "t" play "go" wait 60 endtest')
        ignoring = {"preexec_fn": lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)}
        self.assertIn("\nok 1", self.morf("test", "slide.morf", **ignoring))
        self.refused("could not build", "test", "slide.morf", env={"CC": "false"}, **ignoring)

    def test_each_check_can_fail_and_says_what_it_found(self) -> None:
        write_tile(self.folder / "other.png", GREEN)
        more = """font "f" "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf" size 8
            obj "ghost" sprite status "ghost" mode m hide tex "other" endmode endstat
            obj "plain" sprite status "plain" mode m size 1 1 endmode endstat
            obj "label" text chars 4 status "label" mode m font "f" string "hi" endmode endstat\n"""
        failures = {
            'expect "dot" at (0.1, 4)': '"dot" is at (0, 4), not (0.1, 4)',
            'expect "dot" hidden': '"dot" is visible',
            'expect "ghost" visible': '"ghost" is hidden',
            'expect "dot" tex "other"': '"dot" shows tex "dot", not "other"',
            'expect "plain" tex "dot"': '"plain" shows no tex, not "dot"',
            'expect "label" string "h\\n"': '"label" shows string "hi", not "h\\n"',
            'expect "dot" color {130,128,128,128}': "has color {128,128,128,128}, not {130,",
            'expect playing "go"': '"go" is not playing',
            'play "go" wait 59 expect done': 'at tick 59, "go" is still playing',
            'play "go" wait 60 expect signal "there" expect signal "there"': '"there" did not fall',
        }
        tests = "".join(f'test "{i}" {cues} endtest\n' for i, cues in enumerate(failures))
        self.write("slide.morf", SLIDE + more + tests)
        lines = self.refused("slide.morf:13:", "test", "slide.morf").splitlines()[1:]
        self.assertEqual(2 * len(failures), len(lines))
        for i, message in enumerate(failures.values()):
            self.assertEqual(f"not ok {i + 1} - {i}", lines[2 * i])
            self.assertIn(message, lines[2 * i + 1])

    def test_pictures(self) -> None:
        self.write("slide.morf", SLIDE + PICTURE_TEST)
        self.refused('"shots/end.png" does not exist', "test", "slide.morf")
        self.assertIn('updated "shots/end.png"', self.morf("test", "slide.morf", "--update"))
        self.assertNotIn("updated", self.morf("test", "slide.morf", "--update"))
        self.morf("test", "slide.morf")
        accepted = self.snapshot("shots")
        self.assertEqual(["end.png"], list(accepted))

        write_tile(self.folder / "dot.png", GREEN)
        self.refused(
            'differs in 16 pixels, first at (30, 4); see "shots/end.actual.png" and '
            '"shots/end.diff.png"',
            "test",
            "slide.morf",
        )
        self.assertEqual(accepted["end.png"], self.snapshot("shots")["end.png"])
        self.assertEqual(GREEN, read_png(self.folder / "shots/end.actual.png")[4][30])
        self.assertEqual(
            16, sum(row.count(RED) for row in read_png(self.folder / "shots/end.diff.png"))
        )
        self.morf("test", "slide.morf", "--update")
        self.assertEqual(["end.png"], list(self.snapshot("shots")))
        self.assertEqual(GREEN, read_png(self.folder / "shots/end.png")[4][30])

    def test_pictures_that_cannot_be_compared(self) -> None:
        self.write("slide.morf", SLIDE + PICTURE_TEST)
        write_tile(self.folder / "shots/end.png", BLACK)
        self.refused("is 4x4, but the screen is 40x16", "test", "slide.morf")
        self.write("shots/end.png", "text")
        self.refused("is not a PNG file", "test", "slide.morf")

    def test_update_keeps_art_and_does_not_let_two_tests_disagree(self) -> None:
        self.write("slide.morf", SLIDE + 'test "t" expect picture "dot.png" endtest\n')
        self.refused("a file that the script reads", "test", "slide.morf", "--update")
        self.write(
            "slide.morf", SLIDE + PICTURE_TEST + 'test "t" expect picture "shots/end.png" endtest\n'
        )
        self.assertIn("not ok 2", self.refused("differs", "test", "slide.morf", "--update"))


class Traces(UserTest):
    def lines(self, *run: object) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.morf("trace", "slide.morf", *run).splitlines()]

    def test_how_long_a_run_is(self) -> None:
        self.write("slide.morf", SLIDE + LOOP + 'action "odd" track "dot" wait 7 trend actend\n')
        for run, ticks in {
            "": [0],
            "--play odd": [0, 5, 7],
            "--play go --step 25": [0, 25, 50, 60],
            "--play go --play back --step 1s": [0, 30],
            "--play go --ticks 250ms --step 70": [0, 70, 75],
            "--play pace --step 2000": [0, 2000, 3000],
            "--ticks 3600s --step 600000": [0, 600000, 1080000],
        }.items():
            self.assertEqual(ticks, [line["tick"] for line in self.lines(*run.split())], run)

    def test_a_line(self) -> None:
        dot = {
            "visible": True,
            "origin": [30, 4],
            "points": [[30, 4], [34, 4], [34, 8], [30, 8]],
            "colors": [[128] * 4],
            "pri": 0,
            "tex": "dot",
            "uv": [0, 0, 1, 1],
            "blend": None,
        }
        signals = [{"name": "there", "tick": 60}]
        self.assertEqual(
            {"tick": 99, "playing": [], "signals": signals, "objects": {"dot": dot}},
            self.lines("--play", "go", "--ticks", 99, "--step", 99)[-1],
        )

    def test_names_stay_text_and_are_compared_after_nfc(self) -> None:
        self.write("slide.morf", SLIDE.replace('"go"', '"é\\\t%s"'))
        self.assertEqual(["é\\\t%s"], self.lines("--play", "e\u0301\\\t%s")[0]["playing"])
        self.refused(
            'no action "bakc"; did you mean "back"', "trace", "slide.morf", "--play", "bakc"
        )


class Animations(UserTest):
    def film(self, *run: object) -> tuple[list[int], list[Picture]]:
        """Each frame's delay in 1/100 s and its pixels, as another decoder reads them."""
        self.morf("render", "slide.morf", *run, "-o", "film.GIF")
        delays = [int(text) for text in self.tool("identify", "-format", "%T ", "film.GIF").split()]
        self.tool("convert", "film.GIF", "-coalesce", "PNG24:frame%d.png")
        return delays, [read_png(self.folder / f"frame{i}.png") for i in range(len(delays))]

    def test_every_frame_is_exact_and_on_time(self) -> None:
        delays, frames = self.film("--play", "go", "--ticks", 300)
        self.assertEqual([2] * 10 + [80], delays)
        for i, frame in enumerate(frames):
            expected = [
                [RED if 0 <= x - 3 * i < 4 and 4 <= y < 8 else BLACK for x in range(40)]
                for y in range(16)
            ]
            self.assert_same_picture(expected, frame)

    def test_the_last_pose_shows_whatever_the_length(self) -> None:
        for ticks, delays in {0: [2], 4: [2], 7: [2, 2], 16: [2, 3, 2]}.items():
            run = ("--play", "go", "--ticks", ticks)
            found, frames = self.film(*run)
            self.assertEqual(delays, found)
            self.assert_same_picture(self.render(self.folder / "slide.morf", *run), frames[-1])

    def test_a_pause_longer_than_one_delay_can_hold(self) -> None:
        self.write("slide.morf", SLIDE + 'test "t" wait 660s seek "go" 60 wait 1s endtest\n')
        delays, frames = self.film("--test", "t")
        self.assertEqual([65535, 465, 100], delays)
        self.assertEqual([RED, RED, BLACK], [frame[4][0] for frame in frames])

    def test_more_colours_than_a_palette_holds(self) -> None:
        ramp = [[(x * 6, y * 12, 99, 255) for x in range(40)] for y in range(12)]
        write_png(self.folder / "dot.png", ramp)
        exact, (frame,) = self.render(self.folder / "slide.morf"), self.film()[1]
        errors = [
            abs(a - b) for rows in zip(exact, frame) for pair in zip(*rows) for a, b in zip(*pair)
        ]
        self.assertLessEqual(max(errors), 12)

    def test_progress_shows_on_a_terminal(self) -> None:
        self.write("slide.morf", SLIDE.replace("40 16", "2048 2048") + LOOP)
        ours, theirs = pty.openpty()
        process = self.start(
            MORF,
            "render",
            "slide.morf",
            "--play",
            "pace",
            "--ticks",
            "3600s",
            "-o",
            "long.gif",
            stderr=theirs,
        )
        os.close(theirs)
        self.assertRegex(os.read(ours, 100), rb"^\rrendering: \d+%")
        process.terminate()
        self.finish(process, -signal.SIGTERM)
        os.close(ours)
        self.assertFalse((self.folder / "long.gif").exists())


class Packets(UserTest):
    def test_the_packet_draws_the_picture(self) -> None:
        self.assertEqual(
            RED, self.assert_replays(self.folder / "slide.morf", "--play", "go")[4][30]
        )

    def test_a_screen_beyond_vram(self) -> None:
        self.write("slide.morf", SLIDE.replace("40 16", "2048 2048"))
        self.refused("VRAM", "render", "slide.morf", "-o", "big.gifpkt")
        self.assertFalse((self.folder / "big.gifpkt").exists())


class Compilers(UserTest):
    def compiler(self, commands: str) -> dict[str, str]:
        """A stand-in, whose commands find the program to write in $output."""
        self.write("cc.sh", f"for output; do :; done\n{commands}\n")
        return {"CC": "sh cc.sh"}

    def test_none_is_found(self) -> None:
        for environment in ({"CC": "no-such-cc -O2"}, {"PATH": "/nowhere"}):
            self.refused("no C compiler found", "trace", "slide.morf", env=environment)

    def test_one_that_fails_is_quoted(self) -> None:
        self.refused(
            "it went wrong", "trace", "slide.morf", env=self.compiler("echo it went wrong; exit 3")
        )

    def test_one_for_another_machine(self) -> None:
        foreign = self.compiler('printf "\\177ELF" >"$output"; chmod +x "$output"')
        self.refused("a compiler for this machine", "trace", "slide.morf", env=foreign)

    def test_a_program_that_dies(self) -> None:
        self.write("slide.morf", SLIDE + 'test "t" wait 1 endtest\n')
        for ending, message in {"4": "status 4", "raise(SIGKILL)": "Killed"}.items():
            self.write("dies.c", f"#include <signal.h>\nint main(void) {{ return {ending}; }}\n")
            dying = self.compiler('cc dies.c -o "$output"')
            self.assertEqual("Bail out!\n", self.refused(message, "test", "slide.morf", env=dying))

    def test_no_temporary_folder(self) -> None:
        self.refused("set TMPDIR", "trace", "slide.morf", env={"TMPDIR": "absent"})

    def test_an_interrupt_ends_the_compiler_and_removes_its_files(self) -> None:
        os.mkfifo(self.folder / "started")
        slow = self.compiler('touch "$TMPDIR/scrap"; echo >started; sleep 10000')
        process = self.start(MORF, "render", "slide.morf", "-o", "a.png", env=slow)
        (self.folder / "started").read_bytes()
        process.terminate()
        self.finish(process, -signal.SIGTERM)
        self.assertFalse((self.folder / "a.png").exists())
