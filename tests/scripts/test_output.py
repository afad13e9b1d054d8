"""Generated code is fit to check in, and costs only what the script uses."""

import difflib
import os
import re
import shutil

from harness import MORF, ROOT, ScriptTest, seeds
from pictures import write_png
from randomized.art import write_art
from randomized.scripts import random_script

CROWD = ROOT / "tests/bench/crowd.morf"
BASE = """
reftri art
obj "a" sprite  obj "b" box
status "a"  mode m tex "few" endmode  mode n vertex 0 (9, 9) endmode  endstat
action "go"  track "a"  morf 10 n  trend  actend
"""
# What a script must say to link the functions whose names match.
FEATURES = {
    "morf__ease": 'action "e" track "a" morf 9 n ease in trend actend',
    "morf__motion_": 'action "m" track "b2" move x vel 1 endmove trend actend',
    "morf__step_asking": 'action "m" track "b2" move x vel 1 until call "c" endmove trend actend',
    "morf__player_": 'flipbook "f" clip "c" cel "few" 1 endclip endbook obj "p" sprite clips "f"',
    "morf__space_": 'obj "v" pivot status "v" mode m angle 5 endmode endstat '
    'obj "p" sprite parent "v"',
    "morf__gloss": 'status "b2" mode m shade gloss endmode endstat',
    r"morf__put_text\b": 'font "f" "art/narrow.fnt" glyphs "A" obj "t" text chars 1',
    "morf__chase_": 'input "i" chase 5 endinput',
    "morf__(sin|put_spin)": 'obj "s" spin status "s" mode m angle 5 endmode endstat',
    "morf__window": 'obj "w" window obj "p" point parent "w"',
}
NEVER_CALLED = "morf__?(bank|gs|packet|raster|clock|damage|where|contains|seek)"
PROGRAM = """
#include "it.h"
static it_layout layout;
static morf_prim prims[IT_MAX_PRIMS];
int main(void)
{
    it_init(&layout);
    it_play(&layout, IT_ACTION_GO);
    it_advance(&layout, 5);
    return it_draw(&layout, prims) == 0;
}
"""


class Output(ScriptTest):
    def generated(self, script, *options, **how):
        """The bytes of each file."""
        output = self.folder / "out"
        self.command(MORF, "compile", script, "-o", output, "--name", "it", *options, **how)
        files = {path.name: path.read_bytes() for path in output.iterdir()}
        for name in files:
            (output / name).unlink()
        return files

    def changed_lines(self, before, after):
        """How many lines of C an edit adds or removes, but for those of the art."""
        versions = []
        for text in (before, after):
            files = self.generated(self.write("it.morf", text))
            versions.append((files["it.c"] + files["it.h"]).decode().splitlines())
        return sum(line[0] in "+-" for line in list(difflib.unified_diff(*versions, n=0))[2:])

    def test_same_bytes_from_any_folder_and_locale(self):
        here, there = self.folder / "here", self.folder / "a b/é"
        # Turkish has a decimal comma, and its own idea of the upper case of "i".
        self.command("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", self.folder / "tr_TR")
        abroad = os.environ | {"LOCPATH": str(self.folder), "LC_ALL": "tr_TR", "TZ": "JST-9"}
        self.assertEqual(self.command("locale", "decimal_point", env=abroad), ",\n")
        for folder in (here, there):
            write_art(folder / "art")
        for seed in seeds(8):
            with self.subTest(seed=seed):
                options = ["--bank"] * (seed % 2)
                for folder in (here, there):
                    self.write(folder / "it.morf", random_script(seed, crowded=seed % 4 == 0))
                plain = self.generated(
                    "it.morf", *options, cwd=here, env=os.environ | {"LC_ALL": "C"}
                )
                self.assertEqual(plain, self.generated(there / "it.morf", *options, env=abroad))
                self.assertEqual(plain, self.generated("../it.morf", *options, cwd=there / "art"))

    def test_actions_with_the_same_tracks_share_their_code(self):
        def runners(second):
            script = f"""obj "a" box {{ mode far x 9 endmode }}
                action "once" track "a" morf 10 far ease in trend actend
                action "again" {second} trend actend"""
            source = self.generated(self.write("it.morf", script))["it.c"].decode()
            return len(set(re.findall(r"\.run = (\w+)", source)))

        self.assertEqual(runners('loop track "a" morf 10 far ease in'), 1)
        self.assertEqual(runners('track "a" morf 10 far ease out'), 2)
        self.assertEqual(runners('track "a" morf 11 far ease in'), 2)

    def test_small_edit_gives_small_diff(self):
        write_art(self.folder / "art")
        for seed in seeds(8):
            with self.subTest(seed=seed):
                script = str(random_script(seed))
                first = 'obj "new" point status "new" mode m vertex 0 (1, 2) endmode endstat\n'
                self.assertIn(self.changed_lines(script, first + script), range(1, 30))
                self.assertIn(
                    self.changed_lines(script, script + 'action "new" actend'), range(1, 30)
                )
                self.assertEqual(self.changed_lines(script, "# A remark.\n" + script), 0)

    def test_new_sprite_with_new_art_changes_few_lines(self):
        sprite = 'texture "new" "new.png" obj "new" sprite { at (3, 5) tex "new" }\n'
        for name in ("arcade", "cube", "game", "hud", "radio"):
            shutil.copytree(ROOT / "examples" / name, self.folder, dirs_exist_ok=True)
            write_png(self.folder / "new.png", [[(1, 2, 3, 255)]])
            script = (self.folder / f"{name}.morf").read_text("utf-8")
            for edited in (sprite + script, script + sprite):
                with self.subTest(name):
                    self.assertIn(self.changed_lines(script, edited), range(1, 31))

    def test_numbers_and_initialisers_explain_themselves(self):
        write_art(self.folder / "art")
        for seed in seeds(8):
            with self.subTest(seed=seed):
                script = self.write("it.morf", random_script(seed, crowded=seed % 2 == 0))
                code = b"".join(self.generated(script).values()).decode()
                self.assertNotRegex(code, r"[=,(] 65280\)|[\w\])] \* (4096|32768|65536)\b")
                self.assertNotRegex(code, r"(?m)^ *\{[^.}\n][^}\n]*\},|\(morf_\w+\)\{[^.]")

    def test_comments_have_line_numbers_only_if_asked(self):
        script = self.write("it.morf", '\n\nobj "dot" point')
        self.assertNotIn(b"it.morf:3", self.generated(script)["it.c"])
        self.assertIn(b'"dot", it.morf:3', self.generated(script, "--lines")["it.c"])

    def test_art_has_a_header_of_its_own_which_the_source_follows(self):
        script = self.write("it.morf", 'obj "a" sprite { tex "a" }')
        versions = []
        for red in (1, 2):
            write_png(self.folder / "a.png", [[(red, 2, 3, 255)]])
            versions.append(self.generated(script))
        changed = {name for name in versions[0] if versions[0][name] != versions[1][name]}
        self.assertEqual(changed, {"it.c", "it_art.h"})
        self.assertEqual(set(self.generated(script, "--bank")), {"it.c", "it.h", "it.bank"})

    def test_megabytes_of_art_get_advice(self):
        row = [(x % 256, x // 4, 3, 255) for x in range(1024)]
        write_png(self.folder / "a.png", [row] * 512)
        script = self.write("it.morf", 'obj "a" sprite { tex "a" }')
        for options in ([], ["--bank"]):
            said = self.command("sh", "-c", '"$@" 2>&1', "-", MORF, "compile", script, "-o", ".", *options)
            self.assertEqual("--bank" in said, not options)

    def test_one_number_of_a_crowd_changes_one_row(self):
        script = CROWD.read_text("utf-8")
        last = list(re.finditer(r"vertex 0 \((\d+)", script))[-1]
        edited = f"{script[: last.start(1)]}{int(last[1]) + 1}{script[last.end(1) :]}"
        self.assertIn(self.changed_lines(script, edited), range(1, 5))

    def test_code_of_a_strip_does_not_grow_with_its_vertices(self):
        def statements(vertices):
            script = f"""
            obj "0" lstrip vertex {vertices} expose color  obj "1" lstrip vertex {vertices}
            for k 0 1 status "${{k}}"
              mode a for i 0 {vertices - 1} vertex $i ($i, $(i * i / 5000 + 1)) endfor endmode
              mode b for i 0 {vertices - 1} vertex $i ($(i / 3 + 0.1), 0) endfor endmode
            endstat endfor
            action "go" track "0" morf 9 b morf 9 a trend actend
            input "in" bind "1" 0 a 9 b endinput"""
            return self.generated(self.write("it.morf", script))["it.c"].count(b";")

        self.assertLess(statements(4096), statements(40) + 5)

    def linked(self, more):
        """The names of the functions in a program that plays and draws the script."""
        script = self.write("it.morf", f'{BASE} obj "b2" point {more}')
        self.command(MORF, "compile", script, "-o", ".")
        sources = self.write("main.c", PROGRAM), "it.c"
        small = "-O0", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"
        program = self.build(self.folder / "program", *sources, *small)
        self.command(program)
        return self.command("nm", program)

    def test_unused_features_are_not_linked(self):
        write_art(self.folder / "art")
        base = self.linked("")
        self.assertNotRegex(base, NEVER_CALLED)
        for names, lines in FEATURES.items():
            with self.subTest(names):
                self.assertNotRegex(base, names)
                self.assertRegex(self.linked(lines), names)

    def test_unused_art_and_constant_numbers_take_no_room(self):
        write_art(self.folder / "art")
        files = self.generated(self.write("it.morf", BASE))
        self.assertEqual(re.findall(rb"morf_image it_image__(\w+)", files["it_art.h"]), [b"few"])
        self.assertNotIn(b"obj_b", files["it.h"])
