"""What components cost, which files they read, and how they pass the limits."""

import shutil
import subprocess

from harness import HANG_SECONDS, HERE, MORF, ROOT, ScriptTest

PICTURE = ROOT / "tests/cases/art/chip.png"
FONT = HERE / "api/digits.fnt"


def chain(length, body):
    """Each component is made of the one before, which `body` calls PART."""
    lines = [f'component "c{k + 1}" {body} endcomponent'.replace("PART", f"c{k}") for k in range(length)]
    return "\n".join(['component "c0" obj "dot" point endcomponent', *lines, f'use "c{length}" "all"'])


# With @ for the instance's name and a dot, or for nothing.
FOUNTAIN = """
obj "%root" sprite {
    size $side 4  color $tint  mode wide  width 40  endmode
    obj "@smooth" lstrip vertex 12 { stroke 2 $tint  vertex 1 %flat  mode up  vertex 1 %wavy  endmode }
    obj "@hard" lstrip vertex 12 { color $tint  vertex 1 %wavy  mode up  vertex 1 %flat  endmode }
    for i 0 %last
        obj "@drop${i}" sprite {
            size 2 $(1 + i % 3)  color $tint  at ($i, $(i * i % 7))
            mode up  at ($(i * i % 41), $(-side))  color "#fff"  endmode
        }
    endfor
}
action "@go" layer "@main"
    track "%root"  morf $side wide  trend
    for part in "@smooth" "@hard"  track $part  morf $side up  trend  endfor
    for i 0 %last  track "@drop${i}"  wait $(1 + i)  morf $side up  trend  endfor
actend
"""


def fountain(name, drops):
    """The component's text, or with a name that of one instance written out."""
    words = {
        "%root": name or "root",
        "%last": str(drops - 1),
        "%flat": " ".join(f"({3 * k}, 9)" for k in range(1, 12)),
        "%wavy": " ".join(f"({3 * k + 1}, {k * k % 13 + 10})" for k in range(1, 12)),
        "@": name and f"{name}.",
    }
    text = FOUNTAIN
    for word, value in words.items():
        text = text.replace(word, value)
    return text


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
        places = "".join(f'obj "p{k}" empty {{ at ({k * 50}, {30 + k * k}) }}\n' for k in range(6))
        plays = " ".join(f'play "f{k}.go" wait 3' for k in range(6))
        for drops in (5, 12, 40):
            shared = f'component "it" (side 0, tint "") {fountain("", drops)} endcomponent\n'
            apart = ""
            for k in range(6):
                side, tint = 20 + k * k % 11, f'"#{k * 0x9E3779 % 0x1000000 | 0x404040:06x}"'
                shared += f'use "it" "f{k}" parent "p{k}" (side {side}, tint {tint})\n'
                own = fountain(f"f{k}", drops).replace(" sprite {", f' sprite parent "p{k}" {{', 1)
                apart += f"for side in {side}  for tint in {tint}  {own}  endfor  endfor\n"
            texts = (f'screen 300 90 {places}{text} test "t" {plays} endtest' for text in (apart, shared))
            with self.subTest(drops=drops):
                pictures = [self.render(self.write("it.morf", text), "--test", "t") for text in texts]
                self.assert_same_picture(*pictures)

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
