"""What earlier releases promised. Nothing in 0.1.0/ or in a released format-N/ may be edited."""

import re
import subprocess

from harness import BUILD, COMPILER, MORF, ROOT, RUNTIME, STRICT, ScriptTest
from headers import code_of, included_by, private_interface, public_names, runtime_format

FROZEN = ROOT / "tests/release/0.1.0"
FORMATS = {int(path.name.split("-")[1]): path for path in ROOT.glob("tests/release/format-*")}


class Release(ScriptTest):
    def assert_program_works(self, generated, banks):
        sources = [FROZEN / "program.c", generated / "hud.c", generated / "knight.c"]
        program = self.build(self.folder / "program", "-std=c99", *STRICT, f"-I{generated}", *sources)
        self.maxDiff = None
        for folder in banks:
            output = self.command(program, folder / "knight.bank")
            self.assertEqual((FROZEN / "expected.txt").read_text(), output)

    def test_the_program_and_its_scripts_mean_the_same(self):
        self.command(MORF, "compile", FROZEN / "hud.morf", "-o", ".")
        self.command(MORF, "compile", FROZEN / "knight.morf", "--bank", "-o", ".")
        self.assert_program_works(self.folder, [self.folder, *FORMATS.values()])
        self.assertIn("\nok 1", self.command(MORF, "test", FROZEN / "hud.morf"))

    def test_a_stored_bank_with_a_font_is_the_one_that_new_code_takes(self):
        for name in ("hud", "fonts"):
            self.command(MORF, "compile", FROZEN / f"{name}.morf", "--bank", "-o", ".")
            banks = (folder / f"{name}.bank" for folder in (FORMATS[1], self.folder))
            self.assertEqual(*(bank.read_bytes() for bank in banks))

    def test_nothing_stays_of_a_released_runtime(self):
        self.command(MORF, "runtime", "-o", "fresh")
        fresh = {path.name for path in (self.folder / "fresh").iterdir()}
        for number, folder in FORMATS.items():
            for name in (folder / "files.txt").read_text().split():
                self.write(f"{number}/{name}", "")
            self.command(MORF, "runtime", "-o", str(number))
            left = {path.name for path in (self.folder / str(number)).iterdir()} - fresh
            self.assertFalse(left, "add these to retired_files in gen/cli/runtime.c")

    def test_generated_code_works_or_asks_to_be_made_again(self):
        self.assertLessEqual(max(FORMATS), runtime_format())
        for number, folder in FORMATS.items():
            if number == runtime_format():
                self.assert_program_works(folder, [folder])
                gone = set((folder / "interface.txt").read_text().splitlines())
                gone -= set(private_interface())
                self.assertFalse(gone, "released code may rely on these: raise MORF_FORMAT")
            else:
                line = [*COMPILER, f"-I{RUNTIME}", "-fsyntax-only", folder / "hud.c"]
                said = subprocess.run(line, capture_output=True, text=True).stderr
                self.assertIn("regenerate", re.findall(r"error: .*", said)[0])


class PublicNames(ScriptTest):
    def test_the_manual_lists_them_all(self):
        rows = re.findall(r"^\|.*", (ROOT / "docs/public.md").read_text(), re.M)
        declared = set()
        for header in RUNTIME.glob("*.h"):
            declared |= public_names(code_of(header)) - {header.name.replace(".", "_").upper()}
        listed = public_names(" ".join(rows))
        self.assertFalse(declared - listed, "list these in docs/public.md, or name them morf__")
        self.assertFalse(listed - declared, "docs/public.md lists these, but they are gone")

        given = {name for header in included_by(["morf.h"]) for name in public_names(code_of(RUNTIME / header))}
        by_header = [row for row in rows if re.match(r"\|( `morf_\w+\.h`)? \|", row)]
        self.assertFalse(public_names(" ".join(by_header)) - given, "morf.h does not give these")
        for header in re.findall(r"morf_\w+\.h", " ".join(by_header)):
            self.command("cc", "-std=c99", *STRICT, "-fsyntax-only", RUNTIME / header)

        symbols = self.command("nm", "-gP", "--defined-only", BUILD / "libmorf.a")
        exported = set(re.findall(r"^([A-Za-z]\w*) [A-Z] ", symbols, re.M))
        self.assertIn("morf_raster", exported)
        self.assertFalse({name for name in exported if not name.startswith("morf__")} - listed)
