"""The protocol's rules, and diagnostics."""

import random
import re
import subprocess

from client import EditorTest, framed, position_of, text_in
from harness import MORF, ROOT, seeds
from pictures import write_png

FONT = 'font "f" "/usr/share/fonts/opentype/inter/Inter-Medium.otf"\n'


class Protocol(EditorTest):
    def test_requests_out_of_turn(self) -> None:
        client = self.start()
        self.assertEqual(-32002, client.call("shutdown")["error"]["code"])
        self.assertEqual("morf", client.call("initialize")["result"]["serverInfo"]["name"])
        self.assertEqual(-32600, client.call("initialize")["error"]["code"])
        self.assertIsNone(client.call("shutdown")["result"])
        self.assertEqual(-32600, client.call("textDocument/hover")["error"]["code"])
        self.assertEqual(0, client.end())

    def test_an_end_with_no_shutdown_is_status_1(self) -> None:
        for data in (b"", framed({"method": "exit"}), b"Content-Length: 9\r\n\r\n{"):
            done = subprocess.run([MORF, "lsp"], input=data, capture_output=True, check=False)
            self.assertEqual((1, b""), (done.returncode, done.stdout))

    def test_malformed_messages_get_errors(self) -> None:
        hover = {"id": 1, "method": "textDocument/hover"}
        place = {"textDocument": {"uri": "x"}, "position": {"line": -1, "character": 0}}
        for data, code in [
            (framed(b"{"), -32700),
            (framed(b""), -32700),
            (framed(b'"\xff"'), -32700),
            (framed(b"[" * 100000), -32700),
            (b"Content-Type: text\r\n\r\n{}", -32700),
            (b"Content-Length: -4\r\n\r\n", -32700),
            (b"Content-Length: 99999999999999999999999\r\n\r\n" + b"x" * 100000, -32700),
            (framed([]), -32600),
            (framed({"id": 1}), -32600),
            (framed({"id": [], "method": "shutdown"}), -32600),
            (framed({"id": "a", "method": "$/other"}), -32601),
            (framed(hover), -32602),
            (framed(hover | {"params": place}), -32602),
        ]:
            self.client.write(data)
            self.assertEqual(code, self.client.response()["error"]["code"], data[:50])
            self.assertEqual([], self.client.ask("documentSymbol", self.main))

    def test_faulty_notifications_and_responses_are_passed_over(self) -> None:
        for method in ("didOpen", "didChange", "didClose", "didSave"):
            self.client.notify(f"textDocument/{method}", textDocument={"uri": 3})
        self.client.change(self.main, "x", range={"start": 1})
        self.client.write(framed({"id": 7, "result": None}))
        self.assertEqual([], self.client.faults(self.main))
        self.assertIsNone(self.client.ask("documentSymbol", self.folder / "closed.morf"))

    def test_a_message_may_come_a_byte_at_a_time(self) -> None:
        for byte in b"Content-Type: a\r\n" + framed({"id": 0, "method": "x"}).lower():
            self.client.write(bytes([byte]))
        self.assertEqual(0, self.client.response()["id"])

    def test_columns_count_what_was_agreed(self) -> None:
        for offered, unit, column in [
            (None, "utf-16", 9),
            (["other", "utf-8", "utf-16"], "utf-8", 12),
            (["utf-32"], "utf-32", 8),
        ]:
            client = self.start()
            result = client.call(
                "initialize", capabilities={"general": {"positionEncodings": offered}}
            )["result"]
            self.assertEqual(unit, result["capabilities"]["positionEncoding"])
            client.open(self.main, '/*é😀 */ obj "a" rct')
            start = client.faults(self.main)[0]["range"]["start"]
            self.assertEqual({"line": 0, "character": column + 8}, start)
            at = {"line": 0, "character": column}
            self.assertEqual(at, client.ask("hover", self.main, position=at)["range"]["start"])
            client.call("shutdown")
            client.end()

    def test_line_endings_and_a_byte_order_mark(self) -> None:
        for mark in ("", "\ufeff"):
            for end in ("\n", "\r\n", "\r"):
                text = f'{mark}obj "😀" empty parent "x"{end}{end}obj "b" empty parent "y"{end}'
                self.client.change(self.main, text)
                found = [text_in(text, each["range"]) for each in self.client.faults(self.main)]
                self.assertEqual(['"x"', '"y"'], found)

    def test_an_edit_of_a_range(self) -> None:
        text = '\nobj "😀" rct {}'
        self.client.change(self.main, text)
        self.client.change(self.main, "empty", range=self.client.faults(self.main)[0]["range"])
        self.assertEqual([], self.client.faults(self.main))

    def test_a_buffer_that_is_no_file(self) -> None:
        document = {"uri": "untitled:Untitled-1", "text": "obj"}
        self.client.notify("textDocument/didOpen", textDocument=document)
        self.client.call("nothing")
        self.assertEqual(1, len(self.client.diagnostics[document["uri"]]))


class Diagnostics(EditorTest):
    def messages(self, name: str = "main.morf") -> list[str]:
        return [each["message"] for each in self.client.faults(self.folder / name)]

    def test_they_come_and_go_without_a_request(self) -> None:
        uri = self.main.as_uri()
        self.client.change(self.main, 'obj "a" empty { magni 2 }')
        self.client.wait_until(lambda: self.client.diagnostics.get(uri))
        self.assertEqual(2, self.client.diagnostics[uri][0]["severity"])
        self.client.change(self.main, 'obj "a" empty')
        self.client.wait_until(lambda: not self.client.diagnostics[uri])

    def test_they_are_the_compilers(self) -> None:
        """Apart from those about art, which come later."""
        for script in sorted((ROOT / "tests/errors").glob("*.morf"))[::4]:
            said = subprocess.run([MORF, "check", script], capture_output=True, check=False).stderr
            place = re.escape(str(script)) + r":(\d+):\d+: (?:error|warning): (.*)"
            wanted = {(int(line) - 1, text) for line, text in re.findall(place, said.decode())}
            try:
                self.client.open(script, script.read_bytes().decode())
            except UnicodeDecodeError:
                continue
            self.client.faults(script)
            self.client.wait_until(
                lambda script=script, wanted=wanted: wanted
                <= {
                    (each["range"]["start"]["line"], each["message"])
                    for each in self.client.diagnostics[script.as_uri()]
                }
            )
            self.client.notify("textDocument/didClose", textDocument={"uri": script.as_uri()})

    def test_unsaved_text_counts_across_includes(self) -> None:
        part = self.folder / "ü #%.morf"
        part.write_text("const side 4")
        self.client.change(self.main, f'include "{part.name}" obj "a" empty {{ x $wide }}')
        self.assertEqual(['no constant "wide"; did you mean "side"?'], self.messages())
        self.client.open(part, "const wide 4")
        self.assertEqual([], self.messages())
        self.client.notify("textDocument/didClose", textDocument={"uri": part.as_uri()})
        self.assertEqual(1, len(self.messages()))

    def test_a_fault_in_a_closed_file_is_shown_there_until_it_is_left_out(self) -> None:
        (self.folder / "é b.morf").write_text("\ufeffwrong")
        self.client.change(self.main, 'include "é b.morf"')
        fault = self.client.faults(self.folder / "é b.morf")[0]
        self.assertEqual("wrong", text_in("wrong", fault["range"]))
        self.assertEqual(self.main.as_uri(), fault["relatedInformation"][0]["location"]["uri"])
        self.client.change(self.main, "")
        self.assertEqual([], self.messages("é b.morf"))

    def test_a_part_is_checked_within_the_script_that_includes_it(self) -> None:
        for folder in ("app", "lib"):
            (self.folder / folder).mkdir()
        (self.folder / "app/top.morf").write_text('const far 9  include "middle.morf"')
        (self.folder / "app/middle.morf").write_text('obj "a" rect { include "../lib/p.morf" }')
        part = self.folder / "lib/p.morf"
        part.write_text("")
        self.client.open(part, "x $far")
        self.assertEqual([], self.client.faults(part))
        target = self.client.ask("definition", part, position={"line": 0, "character": 3})
        self.assertEqual((self.folder / "app/top.morf").as_uri(), target["uri"])
        items = self.client.ask("completion", part, position={"line": 0, "character": 0})
        self.assertIn("radius", [item["label"] for item in items])

    def test_a_part_follows_an_include_that_is_typed_and_deleted(self) -> None:
        self.client.open(self.folder / "new.morf", "x 1")
        for text, count in [("", 1), ('obj "a" rect { include "new.morf" }', 0), ("", 1)]:
            self.client.change(self.main, text)
            self.assertEqual(count, len(self.messages("new.morf")))

    def test_a_part_that_the_compiler_does_not_reach_has_its_syntax_checked(self) -> None:
        self.client.open(self.folder / "p.morf", "x 1  blend 2")
        for text in ('obj "a" empty { if 0 include "p.morf" endif }', 'obj "a" box { include "p.morf"'):
            self.client.change(self.main, text)
            (message,) = self.messages("p.morf")
            self.assertIn("not `2`", message)

    def test_files_may_include_each_other(self) -> None:
        for name, other in ("pq", "qp"):
            path = self.folder / f"{name}.morf"
            path.write_text(f'include "{other}.morf"  obj "{name}" empty')
            self.client.open(path, path.read_text())
        self.assertEqual([], self.messages("p.morf") + self.messages("q.morf"))

    def test_notes_are_related_information(self) -> None:
        text = (
            'component "c" obj "o" empty { x $no } endcomponent\n'
            'for i 1 2  use "c" "n${i}"  endfor'
        )
        self.client.change(self.main, text)
        (fault,) = self.client.faults(self.main)
        self.assertEqual(
            [("use", 'in this `use`, which makes "n1"'), ("for", "in this `for`, where i is 1")],
            [
                (text_in(text, note["location"]["range"]), note["message"])
                for note in fault["relatedInformation"]
            ],
        )

    def test_a_fault_in_the_library_is_shown_in_the_script(self) -> None:
        self.client.change(self.main, 'include "morf:widgets"\nuse "button" "b"')
        self.assertIn("declares no `font`", self.messages()[0])
        self.assertEqual(1, self.client.faults(self.main)[0]["range"]["start"]["line"])

    def test_what_baking_finds_comes_later_and_follows_its_line(self) -> None:
        text = FONT + 'obj "t" text { string "設" }\n'
        self.client.change(self.main, text)
        self.client.wait_until(lambda: self.client.diagnostics.get(self.main.as_uri()))
        self.client.change(self.main, "\n\n" + text)
        (fault,) = self.client.faults(self.main)
        self.assertIn("has no glyph", fault["message"])
        self.assertEqual(3, fault["range"]["start"]["line"])
        self.client.change(self.main, "\n\n" + text.replace("設", "a"))
        self.assertEqual([], self.messages())

    def test_a_picture_keeps_its_size_until_its_file_changes(self) -> None:
        text = 'texture "t" "t.png" part 0 0 4 4  obj "a" sprite { tex "t" } obj "b" sprite { tex "u" }'
        for side, count in [(4, 0), (4, 0), (2, 1), (2, 1)]:
            for name in "tu":
                write_png(self.folder / f"{name}.png", [[(1, 2, 3, 255)] * side] * side)
            self.client.change(self.main, text)
            self.assertEqual(count, len(self.messages()))

    def test_an_imported_animation_is_known_at_each_key(self) -> None:
        animation = min((ROOT / "examples/lottie/art").glob("*.json"))
        for name, count in [("a", 0), ("a", 0), ("b", 1)]:
            self.client.change(
                self.main,
                f'component "c" from "{animation}" swap "#123" "#456"  use "c" "a"\n'
                f'test "t" tap "{name}" endtest',
            )
            errors = [each for each in self.client.faults(self.main) if each["severity"] == 1]
            self.assertEqual(count, len(errors), errors)

    def test_every_request_is_answered_in_a_mangled_script(self) -> None:
        whole = "".join(path.read_text() for path in sorted(ROOT.glob("examples/bike/*.morf")))
        words = re.findall(r'"[^"\n]*"|\S+|\n', whole)
        for seed in seeds(60):
            chance = random.Random(seed)
            start = chance.randrange(len(words))
            part = words[start : start + chance.choice([3, 30, 300])]
            for _ in range(chance.randrange(6)):
                part[chance.randrange(len(part))] = chance.choice([*words, *'"{}$()', "$(", "/*"])
            text = " ".join(part)
            self.client.change(self.main, text)
            for what in ("documentSymbol", "documentColor"):
                self.assertIsInstance(self.client.ask(what, self.main), list)
            for what in ("hover", "definition", "completion") * 4:
                at = position_of(text, chance.randint(0, len(text)))
                self.client.ask(what, self.main, position=at)
