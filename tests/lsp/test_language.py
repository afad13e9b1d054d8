"""Definitions, completion, hover, the outline and colours. ‸ is the cursor."""

import re

from client import CURSOR, EditorTest, Json, position_of, text_in
from harness import ROOT

TARGET = "→"
LAMP = """component "lamp" (power "mains", tint "#fff")
    obj "glass" rect { mode lit fill $tint endmode  when $power = 1 lit  obj "wire" rect {} }
    action "blink" track "glass" set lit trend actend
endcomponent
input "mains" endinput
"""
PAIR = """obj "a" rect { mode up y 1 endmode  mode down y 2 endmode }
obj "b" rect  status "b" mode up y 3 endmode  mode "far off" y 4 endmode endstat
input "level" endinput  action "go" actend  const side 4
"""
# What stops the compiler before it has looked at any name.
BREAKS = ["", "\nwrong }", '\naction "open" track "a', '\nobj "open" rect { mode']


def aimed(text: str, at: str) -> str:
    return text.replace(at, TARGET + at, 1)


class Definition(EditorTest):
    def test_each_kind_of_name_even_where_the_script_does_not_parse(self) -> None:
        for case in [
            aimed(PAIR, '"b"') + 'action "x" track "‸b" trend actend',
            aimed(PAIR, "up y 1") + 'action "x" track "a" morf $side u‸p trend actend',
            aimed(PAIR, "up y 3") + 'action "x" track "b" set up‸ trend actend',
            aimed(PAIR, "up y 3") + 'input "i" bind "a" 0 up bind "b" 0 ‸up endinput',
            aimed(PAIR, '"a"') + 'action "x" track "a" set ‸rest trend actend',
            aimed(PAIR, '"go"') + 'on start play "g‸o" endon',
            aimed(PAIR, '"level"') + 'obj "c" rect { drag x "‸level" 0 1 }',
            aimed(PAIR, '"level"') + 'test "t" input "‸level" 1 endtest',
            aimed(PAIR, '"a"') + 'obj "c" rect { when "‸a" pressed rest }',
            aimed(PAIR, "side") + "const more $(1 + max(s‸ide, 2))",
            aimed(PAIR, "side") + 'obj "c${si‸de}" empty',
            'for i 1 2 endfor  for →i 1 2 obj "c${i}" empty { x $‸i } endfor',
            'const tint 1\n' + aimed(LAMP, 'tint "#').replace("$tint", "$t‸int"),
            aimed(LAMP, 'tint "#') + 'use "lamp" "l" (ti‸nt "#000")',
            aimed(LAMP, '"lamp"') + 'use "l‸amp" "l"',
            aimed(LAMP, '"mains" end') + 'use "lamp" "l" (power "‸mains")',
            aimed(LAMP, '"wire"') + 'use "lamp" "l" count 2 test "t" tap "l[1].w‸ire" endtest',
            aimed(LAMP, '"blink"') + 'use "lamp" "l"  on start play "‸l.blink" endon',
            aimed(LAMP, "lit") + 'use "lamp" "l" { when pressed ‸lit }',
            LAMP + 'use "lamp" →"l"  action "x" track "‸l" trend actend',
            'font →"f" "f.ttf"  obj "t" text { font "‸f" }',
            'texture →"f" "f.png"  font "f" "f.ttf"  obj "t" sprite { tex "‸f" }',
            'flipbook →"f" clip "c" endclip endbook  obj "t" sprite clips "‸f"',
            'obj →"w" window { scroll y }  on "‸w" > 1 endon',
            'on start signal →"s" endon  test "t" expect signal "‸s" endtest',
        ]:
            for broken in BREAKS:
                with self.subTest(case=case, broken=broken):
                    found = self.ask_at_cursor("definition", case.replace(TARGET, "") + broken)
                    plain = case.replace(CURSOR, "")
                    start = position_of(plain, plain.index(TARGET))
                    self.assertEqual(start, found and found["range"]["start"])

    def test_the_checker_decides_what_the_text_alone_cannot(self) -> None:
        for case in [
            'for i 1 2 obj →"n${i}" empty endfor  obj "c" empty parent "‸n2"',
            "if 0 const a 1 else const →a 2 endif  const b $‸a",
        ]:
            found = self.ask_at_cursor("definition", case.replace(TARGET, ""))
            self.assertEqual(position_of(case, case.index(TARGET)), found["range"]["start"])

    def test_files(self) -> None:
        (self.folder / "p q.morf").write_text("const a 1")
        for case in ('include "p‸ q.morf"', 'include "p q.morf" const b $‸a {'):
            found = self.ask_at_cursor("definition", case)
            self.assertEqual((self.folder / "p q.morf").as_uri(), found["uri"])
        found = self.ask_at_cursor("definition", '\ninclude "morf:widgets"\nuse "‸button" "b"')
        self.assertEqual((self.main.as_uri(), 1), (found["uri"], found["range"]["start"]["line"]))

    def test_a_texture_that_is_not_declared_is_its_file(self) -> None:
        (self.folder / "art").mkdir()
        for start, name in [("", "t.png"), ("reftri art", "art/t.png")]:
            (self.folder / name).touch()
            case = f'{start} obj "a" sprite {{ tex "‸t" }} reftri other'
            self.assertEqual((self.folder / name).as_uri(), self.ask_at_cursor("definition", case)["uri"])
            self.assertEqual(["t"], [item["label"] for item in self.ask_at_cursor("completion", case)])

    def test_nothing(self) -> None:
        for case in ("‸", 'include "‸none"', "const a $‸b", 'obj "a" empty # "‸a"', "o‸bj"):
            self.assertIsNone(self.ask_at_cursor("definition", case))


class Completion(EditorTest):
    def choices(self, marked: str) -> dict[str, str]:
        """The cursor's line as each choice leaves it."""
        items = self.ask_at_cursor("completion", marked)
        line = next(each for each in marked.split("\n") if CURSOR in each).replace(CURSOR, "")
        return {
            item["label"]: line[: edit["range"]["start"]["character"]]
            + edit["newText"]
            + line[edit["range"]["end"]["character"] :]
            for item in items
            for edit in [item["textEdit"]]
        }

    def test_just_what_fits(self) -> None:
        for case, wanted in {
            'obj "c" rect { blend ‸ }': "normal add sub off",
            'obj "c" rect { wrong blend a‸': "normal add sub off",
            'action "x" track "‸': "a b",
            'action "x" track "a" set ‸': "up down rest",
            'action "x" track "a" morf 1 d‸ trend actend': "up down rest",
            'obj "c" rect { mode m endmode follow "level" 0 ‸ }': "m rest",
            'obj "c" rect { when "‸" }': "level a b c",
            "on start play ‸": "go",
            'test "t" expect input "‸" 1 endtest': "level",
            'for i 1 2 endfor for j 1 2 obj "c" rect { x ‸': "$side $j",
            'obj "c" rect { fill $‸ }': "$side",
            'obj "c" rect { x $(2 * s‸) }': "side",
            'obj "c${‸': "side",
            LAMP + 'use "‸': "lamp",
            LAMP + 'use "lamp" "l" (tint "#fff", ‸': "power tint",
            LAMP + 'use "lamp" "l" (power "‸': "level mains",
            LAMP + 'use "lamp" "l"  test "t" play "‸" endtest': "go l.blink",
            'obj "‸': "",
            "const ‸": "",
            "# ‸": "",
            "/* a */ /* \n ‸ */": "",
            'obj "c" text { string "‸" }': "",
        }.items():
            with self.subTest(case=case):
                self.client.notify("textDocument/didClose", textDocument={"uri": self.main.as_uri()})
                self.client.call("nothing")
                self.client.open(self.main, "")
                self.assertEqual(set(wanted.split()), set(self.choices(PAIR + case)))

    def test_keywords_by_block(self) -> None:
        for case, present, absent in [
            ("‸", "obj", "radius"),
            ('/* a */ obj "a" rect { ra‸', "radius", "action"),
            ('action "a" track "b" ‸', "morf", "obj"),
            ('obj "a" rct {}\ntest "t" wait 1 ‸', "expect", "morf"),
        ]:
            self.assertEqual({present}, {present, absent} & set(self.choices(case)), case)

    def test_a_choice_brings_the_quotes_that_it_needs(self) -> None:
        start = PAIR + 'action "x"\n'
        for line, label, wanted in [
            ("track ‸", "a", 'track "a"'),
            ('track "‸', "a", 'track "a"'),
            ('track "z‸z" set', "a", 'track "a" set'),
            ('track "b" set u‸', "up", 'track "b" set up'),
            ('track "b" set f‸', "far off", 'track "b" set "far off"'),
            ('track "b" wait $s‸', "$side", 'track "b" wait $side'),
        ]:
            self.assertEqual(wanted, self.choices(start + line)[label])

    def test_names_that_loops_made_outlast_a_syntax_error(self) -> None:
        text = 'for i 1 2 obj "n${i}" empty endfor\n'
        self.client.change(self.main, text)
        self.client.faults(self.main)
        self.assertEqual({"n1", "n2"}, set(self.choices(text + 'status "‸')))

    def test_files(self) -> None:
        (self.folder / "art").mkdir()
        for name in ("art/a.png", "art/b.morf"):
            (self.folder / name).touch()
        self.assertEqual({"art": 'include "art/"'}, self.choices('include "‸"'))
        self.assertEqual({"b.morf": 'include "art/b.morf"'}, self.choices('include "art/‸'))
        self.assertEqual(["a.png"], list(self.choices('texture "t" "art/‸"')))


class Hover(EditorTest):
    def text(self, marked: str) -> str:
        return str(self.ask_at_cursor("hover", marked)["contents"]["value"])

    def test_every_keyword_has_a_line_of_help(self) -> None:
        grammar = (ROOT / "gen/parse/grammar.y").read_text()
        words = re.findall(r'"(\w+)"', grammar[grammar.index("%token ENDMODE") :].split("%%")[0])
        self.assertGreater(len(words), 200)
        for word in words:
            self.assertRegex(self.text(CURSOR + word), r"^[^\n]+\.$", word)

    def test_values_and_declarations(self) -> None:
        for case, wanted in {
            "const a 4 const b $(a * 2.5) const c $‸b": "const b $(a * 2.5)\n$b = 10",
            "const ‸t 250ms": "const t 250ms\n$t = 0.25s (75 ticks)",
            "const ‸t 90deg": "const t 90deg\n$t = 90deg",
            "const r 9 const ‸c {$r, 2, 3, 4}": "const c {$r, 2, 3, 4}\n$c = {9, 2, 3, 4}",
            'const a 1 const b "x" obj "${a}${‸b}" empty': 'const b "x"\n$b = "x"',
            "for i 1 99\nconst a $‸i endfor": "for i 1 99\n$i = 1, 2, 3, 4, 5, 6, 7, 8, ...",
            LAMP.replace("$tint", "$‸tint") + 'use "lamp" "l" (tint "#123")': (
                'tint "#fff"\n$tint = "#123"'
            ),
            'const a 4 obj "o" rect { x $‸a': "const a 4",
            'obj "a" rect { x 1 } status "‸a"': 'obj "a" rect',
            'input "i" range 0 9\nendinput on "‸i" = 1 endon': 'input "i" range 0 9',
        }.items():
            self.assertEqual(f"```morf\n{wanted}\n```", self.text(case))

    def test_a_name_cannot_end_the_fence(self) -> None:
        self.assertEqual('``````morf\nobj "```" rect\n``````', self.text('obj "‸```" rect'))


class Outline(EditorTest):
    def outline(self, text: str) -> str:
        def spell(entries: Json) -> str:
            return " ".join(
                entry["name"] + (f"({spell(entry['children'])})" if entry["children"] else "")
                for entry in entries
            )

        self.client.change(self.main, text)
        return spell(self.client.ask("documentSymbol", self.main))

    def test_it_nests_as_the_script_does(self) -> None:
        self.assertEqual(
            "lamp(power tint glass(lit wire) blink(glass)) mains "
            "a(up down) b b(up far off) level go side",
            self.outline(LAMP + PAIR),
        )

    def test_blocks_that_are_left_open(self) -> None:
        self.assertEqual(
            'a(m n b("")) go(a) t',
            self.outline(
                'obj "a" rect { mode m color {1, 2 mode n cull on obj "b" rct { obj "" }\n'
                'action "go" track "a" test "t" input "i" 1'
            ),
        )


class Colors(EditorTest):
    def test_swatches(self) -> None:
        text = (
            'const a "#ff0000" const b {0, 255, 0, 64} const c "#00f0" const d "#xyz" # "#fff"\n'
            'obj "#fff" text { string "#fff" color {1, $a, 3, 4} }'
        )
        self.client.change(self.main, text)
        self.assertEqual(
            {'"#ff0000"': [1, 0, 0, 1], "{0, 255, 0, 64}": [0, 1, 0, 0.5], '"#00f0"': [0, 0, 1, 0]},
            {
                text_in(text, each["range"]): list(each["color"].values())
                for each in self.client.ask("documentColor", self.main)
            },
        )

    def test_a_picked_colour_is_offered_first_in_the_form_that_is_there(self) -> None:
        self.client.change(self.main, 'const a "#000" const b {0, 0, 0, 0}')
        quoted, braces = (each["range"] for each in self.client.ask("documentColor", self.main))
        for span, alpha, wanted in [
            (quoted, 1, ['"#ff8000"', "{255, 128, 0, 128}"]),
            (braces, 0.5, ["{255, 128, 0, 64}", '"#ff800080"']),
        ]:
            color = {"red": 1, "green": 0.5, "blue": 0, "alpha": alpha}
            forms = self.client.ask("colorPresentation", self.main, range=span, color=color)
            self.assertEqual(wanted, [form["textEdit"]["newText"] for form in forms])
