"""Font files of every sort, made from one of Debian's, and the options of `font`."""

import re
import subprocess
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont
from harness import MORF, ScriptTest

OWN = Path(__file__).resolve().parent / "fonts"
FONTS = Path("/usr/share/fonts")
DEJAVU = FONTS / "truetype/dejavu/DejaVuSans.ttf"
INTER = FONTS / "opentype/inter/Inter-Regular.otf"


def cut_down(path, text):
    font, cutter = TTFont(path), subset.Subsetter(subset.Options(drop_tables=["FFTM", "MATH", "GSUB"]))
    cutter.populate(text=text)
    cutter.subset(font)
    return font


def with_one_map(font, platform, encoding, codes):
    names, table = font.getBestCmap(), font["cmap"].tables[0]
    table.platformID, table.platEncID = platform, encoding
    table.cmap = {code: names[ord(character)] for character, code in codes.items()}
    font["cmap"].tables = [table]
    return font


def bdf(registry, encoding, code):
    return (
        "STARTFONT 2.1\nFONT test\nSIZE 8 75 75\nFONTBOUNDINGBOX 3 2 0 0\nSTARTPROPERTIES 5\nPIXEL_SIZE 8\n"
        f'FONT_ASCENT 7\nFONT_DESCENT 1\nCHARSET_REGISTRY "{registry}"\nCHARSET_ENCODING "{encoding}"\n'
        f"ENDPROPERTIES\nCHARS 1\nSTARTCHAR one\nENCODING {code}\nSWIDTH 500 0\nDWIDTH 4 0\nBBX 3 2 0 0\n"
        "BITMAP\nA0\n40\nENDCHAR\nENDFONT\n"
    )


class Fonts(ScriptTest):
    def script(self, font, text, options="", lines="", chars=""):
        return self.write("s.morf", f'screen 120 50 font "f" "{font}" {options} obj "t" text {chars} {{ at (4, 4) {lines} string "{text}" }}')

    def said(self, script):
        return subprocess.run([MORF, "check", script], capture_output=True, text=True).stderr

    def art(self, font, text, options="", chars=""):
        """The atlas and the placed string, which show all that was read."""
        script = self.script(font, text, options, chars=chars)
        self.assertEqual("", self.said(script))
        self.command(MORF, "compile", script, "-o", ".")
        return (self.folder / "s_art.h").read_text()

    def ink(self, script):
        rows = self.render(script, "--ticks", 0)
        return {(x, y): pixel[:3] for y, row in enumerate(rows) for x, pixel in enumerate(row) if any(pixel[:3])}

    def test_a_font_is_the_same_in_every_wrapping_with_its_kerning(self):
        font = cut_down(DEJAVU, "AVToé")
        font.save(self.folder / "f.ttf")
        wanted = self.art("f.ttf", "AVTo", "size 40")
        self.assertNotEqual(wanted, self.art("f.ttf", "AVTo", 'size 40 features "-kern"'))
        for font.flavor in ("woff", "woff2"):
            font.save(self.folder / f"f.{font.flavor}")
            self.assertEqual(wanted, self.art(f"f.{font.flavor}", "AVTo", "size 40"))
        collection = TTCollection()
        collection.fonts = [TTFont(OWN / "pixel.ttf"), TTFont(self.folder / "f.ttf")]
        collection.save(self.folder / "f.ttc")
        self.assertEqual(wanted, self.art("f.ttc", "AVTo", "size 40 index 1"))
        self.assertIn("has 2 faces, so `index` is 1 at most", self.said(self.script("f.ttc", "A", "index 2")))

    def test_any_character_map_will_do(self):
        cut_down(DEJAVU, "AVéΩ").save(self.folder / "whole.ttf")
        for name, platform, encoding, codes in [
            ("AVéΩ", 3, 1, {"A": 65, "V": 86, "é": 0xE9, "Ω": 0x2126}),
            ("AVéΩ", 1, 0, {"A": 65, "V": 86, "é": 0x8E, "Ω": 0xBD}),
            ("AVé", 3, 0, {"A": 0xF041, "V": 0xF056, "é": 0xF0E9}),
            ("AVΩ", 3, 2, {"A": 65, "V": 86, "Ω": 0x83B6}),
        ]:
            with self.subTest((platform, encoding)):
                with_one_map(TTFont(self.folder / "whole.ttf"), platform, encoding, codes).save(self.folder / "f.ttf")
                self.assertEqual(self.art("whole.ttf", name, "size 40 mono"), self.art("f.ttf", name, "size 40 mono"))

    def test_bitmap_fonts_in_unicode_and_in_older_character_sets(self):
        self.write("f.bdf", bdf("ISO10646", "1", 0x416))
        self.assertEqual({(4, 9), (6, 9), (5, 10), (8, 9), (10, 9), (9, 10)}, set(self.ink(self.script("f.bdf", "ЖЖ"))))
        wanted = self.art("f.bdf", "ЖЖ")
        for charset in [("KOI8", "R", 0xF6), ("ISO8859", "5", 0xB6), ("microsoft", "cp1251", 0xC6), ("JISX0208.1983", "0", 0x2728)]:
            self.write("f.bdf", bdf(*charset))
            self.assertEqual(wanted, self.art("f.bdf", "ЖЖ"), charset)
        self.assertIn("is a bitmap font, drawn at size 8", self.said(self.script("f.bdf", "Ж", "size 12")))

    def test_what_a_font_lacks_is_put_together_or_taken_from_a_fallback(self):
        cut_down(DEJAVU, "e\u0301.").save(self.folder / "parts.ttf")
        font = TTFont(self.folder / "parts.ttf")
        with_one_map(font, 3, 1, {character: ord(character) for character in "e\u0301."}).save(self.folder / "f.ttf")
        self.assertRegex(self.art("f.ttf", "é…"), r"(?s)GLYPH\(0x00E9.*GLYPH\(0x2026")
        letter, accented = self.ink(self.script("f.ttf", "e")), self.ink(self.script("f.ttf", "é"))
        self.assertLess(set(letter), set(accented))
        self.assertIn("which shows as a box", self.said(self.script("f.ttf", "H")))
        borrowed = self.ink(self.script("f.ttf", "eH", f'fallback "{OWN}/pixel.ttf" "{INTER}"'))
        self.assertEqual(max(y for x, y in letter), max(y for x, y in borrowed if x > 15), "one baseline")

    def test_shaping_that_cannot_come_out_right_gets_a_warning(self):
        self.write("f.bdf", bdf("ISO10646", "1", 0x628))
        self.assertIn("has no rules for joining", self.said(self.script("f.bdf", "بب", 'language "ar"')))
        self.assertIn("leaves gaps", self.said(self.script(DEJAVU, "بب", 'language "ar"', "spacing 1")))
        self.assertEqual("", self.said(self.script(DEJAVU, "بب", 'language "ar"')))

    def test_emoji_keep_their_colours(self):
        for font in (OWN / "colour.ttf", FONTS / "truetype/noto/NotoColorEmoji.ttf"):
            pixels = self.ink(self.script(INTER, "I😀", f'size 20 fallback "{font}"', 'color "#00f"')).values()
            self.assertGreater(sum(red > 200 > blue for red, _, blue in pixels), 150)
            self.assertGreater(sum(blue > 200 > red for red, _, blue in pixels), 10)

    def test_weight_features_and_mono(self):
        thin, usual = (self.ink(self.script(OWN / "variable.ttf", "I", f"size 20 weight {weight}")) for weight in (100, 400))
        self.assertLess(max(thin.values()), (240,) * 3)
        self.assertGreater(max(usual.values()), (240,) * 3)
        self.assertIn("starts at the thin weight", self.said(self.script(OWN / "variable.ttf", "I")))
        self.assertIn("has only one weight", self.said(self.script(DEJAVU, "I", "weight 700")))
        self.assertIn('has no feature "ss19"', self.said(self.script(DEJAVU, "I", 'features "ss19"')))
        for options, count in (('features "tnum"', 1), ("", 2)):
            art = self.art(INTER, "18", f"size 48 {options}")
            self.assertEqual(count, len(set(re.findall(r"GLYPH\(.* (\d+), \d+, \d+\),", art))))
        self.assertEqual(1, len(set(self.ink(self.script(DEJAVU, "Small text", "size 9 mono")).values())))

    def test_ligatures_only_when_asked_for(self):
        for options, count in (('language "en"', 2), ('features "liga" language "en"', 1)):
            self.assertEqual(count, self.art(DEJAVU, "fi", options).count("MORF__GLYPH("))

    def test_no_outline_covers_a_neighbour(self):
        plain = self.ink(self.script(DEJAVU, "HHAV", "size 24", "spacing -3"))
        outlined = self.ink(self.script(DEJAVU, "HHAV", 'size 24 outline 3 "#f00"', "spacing -3"))
        solid = {at for at, color in plain.items() if min(color) > 250}
        self.assertTrue(solid and all(min(outlined[at]) > 250 for at in solid))
        for x, y in solid:
            self.assertTrue(all(outlined[x + dx, y + dy][0] > 250 for dx, dy in ((-3, 0), (3, 0), (0, 3), (2, -2))))
        self.assertEqual(min(x for x, _ in plain) - 3, min(x for x, _ in outlined))

    def test_kerning_takes_less_than_the_atlas(self):
        art = self.art(INTER, "A", 'size 12 range "U+A0-17F U+400-45F"', "chars 9")
        rows, row_size = (int(re.findall(rf"\({name}, (\d+)", art)[0]) for name in ("ROWS", "ROW_SIZE"))
        width, height = map(int, re.findall(r"MORF_IMAGE_HEADER\((\d+), (\d+)", art)[0])
        self.assertLess(20, rows)
        self.assertLess(rows * row_size, width * height / 2)
