"""What components cost, which files they read, and how they pass the limits."""

import shutil
import subprocess

from fountains import fountains
from harness import HANG_SECONDS, HERE, MORF, ROOT, ScriptTest

PICTURE = ROOT / "tests/cases/art/chip.png"
FONT = HERE / "api/digits.fnt"


def chain(length, body):
    """Each component is made of the one before, which `body` calls PART."""
    lines = [f'component "c{k + 1}" {body} endcomponent'.replace("PART", f"c{k}") for k in range(length)]
    return "\n".join(['component "c0" obj "dot" point endcomponent', *lines, f'use "c{length}" "all"'])


class Components(ScriptTest):
    def generated(self, text):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        self.command(MORF, "compile", self.write("it.morf", text), "-o", "out")
        return {path.name: path.read_text("utf-8") for path in (self.folder / "out").iterdir()}

    def refusal(self, text):
        line = [MORF, "check", self.write("it.morf", text)]
        done = subprocess.run(line, capture_output=True, text=True, timeout=HANG_SECONDS, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertEqual(done.stderr.count(": error: "), 1, done.stderr)
        return done.stderr

    def test_an_unused_component_changes_no_byte(self):
        plain = 'obj "a" sprite expose tex { size 4 4 }\n'
        unused = f"""include "morf:widgets"
            component "unused"
                font "digits" "{FONT}" glyphs "1"  texture "chip" "{PICTURE}"
                input "level" endinput
                obj "back" sprite {{ tex "chip"  obj "sign" text {{ string "1" }} }}
                action "go"  track "back"  signal "gone"  trend  actend
            endcomponent\n"""
        self.assertEqual(self.generated(unused + plain), self.generated(plain))

    def test_instances_draw_what_they_would_written_out(self):
        for shape in ((5, 1, False), (12, 90, False), (40, 90, True)):
            with self.subTest(shape):
                apart = self.write("apart.morf", fountains(*shape, written_out=True))
                shared = self.write("shared.morf", fountains(*shape))
                self.assert_same_picture(*(self.render(it, "--test", "t") for it in (apart, shared)))
        self.assert_compiles_cleanly(shared, level="-O0")
        self.assertEqual(self.generated(fountains(*shape))["it.c"].count("for (int piece"), 1)

    def test_a_path_counts_from_the_file_that_has_it(self):
        self.write(
            "kit/kit.morf",
            """component "card" (front "back.png")
                texture "front" $front  texture "back" "back.png"
                obj "front" sprite { tex "front"  obj "back" sprite { tex "back" } }
            endcomponent""",
        )
        shutil.copy(PICTURE, self.folder / "kit/back.png")
        shutil.copy(PICTURE, self.folder / "ace.png")
        text = 'include "kit/kit.morf" include "morf:widgets" use "card" "a" (front "ace.png")'
        self.command(MORF, "compile", self.write("it.morf", text).name, "-o", ".", "--depfile", "it.d")
        needs = (self.folder / "it.d").read_text("utf-8")
        self.assertRegex(needs, r"\sace\.png")
        self.assertRegex(needs, r"\skit/back\.png")
        self.assertNotIn("widgets", needs)

    def test_a_passed_string_is_listed_where_it_is_written(self):
        text = f"""font "digits" "{FONT}" glyphs "1"  language "en"
            component "sign" (words "")  obj "sign" text {{ string $words }}  endcomponent
            use "sign" "a" (words "One")
            use "sign" "b" (words "Two")"""
        self.command(MORF, "strings", self.write("it.morf", text).name, "-o", "it.pot")
        listed = (self.folder / "it.pot").read_text("utf-8")
        self.assertRegex(listed, r'it\.morf:3\nmsgid "One"')
        self.assertRegex(listed, r'it\.morf:4\nmsgid "Two"')

    def test_instances_stop_at_the_limits(self):
        twice = 'obj "r" empty { use "PART" "a" use "PART" "b" }'
        self.assertIn("limit of 65,535 objects", self.refusal(chain(50, twice)))
        self.assertIn("`use` is nested deeper", self.refusal(chain(65, 'use "PART" "a"')))
        deep = "if 1 " * 60 + 'use "PART" "a"' + " endif" * 60
        self.assertIn("nested deeper than the limit of 1000", self.refusal(chain(30, deep)))
        heavy = f'component "c" obj "r" point {{ {"x 1 " * 100}}} endcomponent use "c" "c" count 65535'
        self.assertIn("limit of 16 MiB", self.refusal(heavy))
        named = chain(14, twice).replace('"all"', f'"{"n" * 100_000}"')
        self.assertIn("limit of 16 MiB", self.refusal(named))
