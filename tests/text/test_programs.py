"""Text as programs and translators meet it: generated code, banks, and gettext's own commands."""

import re
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

from harness import MORF, STRICT, ScriptTest

HERE = Path(__file__).resolve().parent
SCRIPT = HERE / "languages.morf"
DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"


def sealed(bank):
    return bank[:16] + struct.pack("<I", zlib.crc32(bank[20:])) + bank[20:]


class Programs(ScriptTest):
    def program(self, folder, *options, script=SCRIPT):
        self.command(MORF, "compile", script, "-o", folder, *options)
        flags = ["-std=c11", *STRICT, f"-I{folder}", *["-DIN_BANK"] * len(options)]
        sources = HERE / "program.c", f"{folder}/languages.c"
        return self.build(self.folder / folder / "program", *flags, *sources)

    def test_a_program_sets_and_measures_text_with_fonts_in_code_or_in_a_bank(self):
        output = self.command(self.program("code"))
        rows = [line.split() for line in output.splitlines()]
        self.assertEqual([["1", "60", height] for height in ("12", "36", "12")], [row[1:4] for row in rows[:3]])
        self.assertEqual(3, len({row[4] for row in rows[:3]}))
        composed, decomposed, padded, unknown = (row[4] for row in rows[3:7])
        self.assertTrue(composed == decomposed == padded != unknown)
        self.assertEqual("0", rows[4][1], "the same text in another spelling is no change")
        self.assertEqual([["18", "24"], ["0", "0"]], [row[2:4] for row in rows[7:]])

        self.assertEqual(output, self.command(self.program("small", "--bank"), "small/languages.bank"))

    def test_large_tables_go_to_the_bank_and_are_checked_there(self):
        script = shutil.copytree(HERE, self.folder / "source") / SCRIPT.name
        script.write_text(SCRIPT.read_text().replace('size 10 ', 'size 10 range "U+0020-04FF" '))
        banked = self.program("bank", "--bank", script=script)
        output = self.command(self.program("code", script=script))
        self.assertEqual(output, self.command(banked, "bank/languages.bank"))
        self.assertNotIn("MORF__GLYPH(", "".join(map(Path.read_text, self.folder.glob("bank/*.[ch]"))))

        bank = (self.folder / "bank/languages.bank").read_bytes()
        font = bank.index(b"FONT") + 16
        for name, at, byte in [("tag", -16, 0), ("count", 0, 250), ("page", 32, 0x70), ("kind", 32, 15), ("row", 39, 255), ("width", 41, 3), ("column", 43, 255)]:
            with self.subTest(name):
                forged = bank[: font + at] + bytes([byte]) + bank[font + at + 1 :]
                (self.folder / "forged.bank").write_bytes(sealed(forged))
                self.assertEqual("refused\n", self.command(banked, "forged.bank"))

    def linked(self, objects):
        """The runtime's functions for text that a script's code calls for."""
        self.command(MORF, "compile", self.write("s.morf", f'font "f" "{DEJAVU}" {objects}'), "-o", ".")
        self.write("main.c", '#include "s.h"\nint main(void) { static s_layout s; static morf_prim p[S_MAX_PRIMS]; s_init(&s); return (int)s_draw(&s, p); }')
        self.build(self.folder / "main", "main.c", "s.c")
        return set(re.findall(r"morf__lay_(\w+)", self.command("nm", "main")))

    def test_a_script_links_only_the_layouts_that_it_needs(self):
        self.assertEqual({"plain"}, self.linked('obj "t" text chars 9 { anchor 0.5 0.5 }'))
        self.assertEqual({"wrapped", "flow"}, self.linked('obj "t" text chars 9 { width 50 }'))
        self.assertEqual({"placed"}, self.linked('language "he" obj "t" text { width 50 lines 1 string "שלום עולם" }'))
        self.assertNotIn("text[", (self.folder / "s.h").read_text())

    def test_a_font_keeps_only_what_can_be_shown(self):
        def glyphs(objects):
            self.command(MORF, "compile", self.write("s.morf", f'font "f" "{DEJAVU}" {objects}'), "-o", ".")
            art = (self.folder / "s_art.h").read_text()
            codes = re.findall(r"MORF__GLYPH\((\w+)", art)
            return "".join(chr(int(code, 16)) for code in codes), int(re.findall(r"ROWS, (\d+)", art)[0])

        self.assertEqual(("AV", 1), glyphs('obj "t" text { string "AVA" }'))
        self.assertEqual(("\0" * 3, 1), glyphs('language "ar" obj "t" text { string "ببببب" }'))
        self.assertEqual(("?AVÀÁ", 3), glyphs('glyphs "V" range "U+C0-C1,U+E000" obj "t" text chars 2 { string "A" }'))

    def test_a_string_from_the_program_wraps_as_the_scripts_own(self):
        text = "A well-known AVATAR (To be sure!) unquestionably outgrows\\nits width, 3.5 times."
        for style in ("width 70", "width 113 align right spacing 1", "width 90 lines 3 align center reveal 0.6"):
            script = self.write("s.morf", f'screen 120 200 font "f" "{DEJAVU}" language "en" obj "own" text {{ {style} string "{text}" }}')
            own = self.render(script, "--ticks", 0)
            self.write("s.morf", f'screen 120 200 font "f" "{DEJAVU}" obj "set" text chars 99 {{ {style} }} test "t" set "set" text "{text}" endtest')
            self.assert_same_picture(own, self.render(script, "--test", "t"))

    def test_gettext_takes_the_template_and_morf_takes_what_comes_back(self):
        script = self.write("s.morf", f'''font "f" "{DEJAVU}" language "en" language "pl" "pl.po"
            for n 1 2 obj "lap${{n}}" text {{ string "Lap ${{n}}" }} endfor
            obj "a" text {{ string "Say \\"hi\\"\\nto C:\\\\, {"and then to everybody else, " * 4}é" }}
            obj "b" text {{ string "12:30" }}
            obj "c" text {{ follow "v" number in "{{}}%" }} input "v" endinput
            test "t" input "language" 1 expect "lap2" string "Okrążenie 2" endtest''')
        self.command(MORF, "strings", script, "-o", "s.pot")
        self.command(MORF, "strings", script, "-o", "s.pot", "--check")
        self.assertEqual(5, (self.folder / "s.pot").read_text().count("\nmsgid "))
        self.command("msginit", "--no-translator", "-l", "pl_PL.UTF-8", "-i", "s.pot", "-o", "new.po")
        self.command("msgfmt", "-c", "new.po")
        english = self.command("msgen", "new.po")
        self.write("pl.po", english.replace('msgstr "Lap', 'msgstr "Okrążenie'))
        self.command("msgmerge", "-q", "-U", "pl.po", "s.pot")
        done = subprocess.run([MORF, "test", script], capture_output=True, text=True)
        self.assertEqual((0, ""), (done.returncode, done.stderr))
        done = subprocess.run([MORF, "strings", script, "-o", self.folder / "pl.po"], capture_output=True)
        self.assertEqual(1, done.returncode, "a translator's file must not be replaced")
