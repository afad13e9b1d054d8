"""Help, and wrong usage."""

import os
import re

from harness import ROOT
from user import UserTest

COMMANDS = ["check", "compile", "runtime", "test", "trace", "render", "play", "size", "strings", "import", "init", "lsp"]


class Usage(UserTest):
    def options_of(self, command: str) -> list[str]:
        return re.findall(r"^  (-[-a-z]+) ", self.morf(command, "--help"), re.MULTILINE)

    def test_version(self) -> None:
        self.assertRegex(self.morf("--version"), r"^morf \d+\.\d+\.\d+\n$")

    def test_help_lists_the_commands(self) -> None:
        for word in ("--help", "-h", "help"):
            self.assertEqual(COMMANDS, re.findall(r"^  (\w+) ", self.morf(word), re.MULTILINE))
        self.assertEqual(self.morf("trace", "x", "-h"), self.morf("help", "trace"))

    def test_commands_that_read_a_script_take_encoding_and_colors(self) -> None:
        for command in COMMANDS:
            takes = {"--encoding", "--colors"} <= set(self.options_of(command))
            self.assertEqual(command not in ("runtime", "import", "init", "lsp"), takes, command)

    def test_the_manuals_have_every_command_and_option(self) -> None:
        words = {*COMMANDS, *(option for each in COMMANDS for option in self.options_of(each))}
        for manual in (["gen/install/morf.1.in"], ["docs/command.md", "docs/running.md"]):
            text = "".join((ROOT / page).read_text(encoding="utf-8") for page in manual)
            text = text.replace("\\-", "-")
            self.assertEqual(set(), words - set(re.findall(r"[-a-z]+", text)), manual)

    def test_wrong_usage_is_status_2_and_does_nothing(self) -> None:
        before = self.snapshot()
        for line, message in {
            "": "usage: morf COMMAND",
            "compil": 'did you mean "compile"',
            "check": "needs a SCRIPT",
            "init": "needs a DIR",
            "check slide.morf other.morf": 'unexpected argument "other.morf"',
            "runtime out": 'unexpected argument "out"',
            "compile slide.morf": "needs -o DIR",
            "compile slide.morf -o": "-o needs a value",
            "compile slide.morf -o a -o b": "-o is given twice",
            "compile slide.morf -o a --name=": "--name needs a value",
            "compile slide.morf -o a --bank=yes": "--bank takes no value",
            "compile slide.morf -o a --depfil=d": 'did you mean "--depfile"',
            "check slide.morf --bank": "`check` does not take --bank",
            "check slide.morf --colors 17": "16, 256 or 32768",
            "check slide.morf --density 0.5": "from 1 to 16",
            "check slide.morf --density 17": "from 1 to 16",
            "check slide.morf --density 2x": "from 1 to 16",
            "check slide.morf --density nan": "from 1 to 16",
            "check slide.morf --dither": "needs --colors",
            "render slide.morf -o a.jpg": "must end in .png, .gif, .gifpkt or .html",
            "trace slide.morf --test t --ticks 5": "--test cannot go with",
            "trace slide.morf --step 0": "--step takes",
            "trace slide.morf --ticks -1": "--ticks takes",
            "trace slide.morf --ticks 1.5": "--ticks takes",
            "trace slide.morf --ticks 5x": "--ticks takes",
            "trace slide.morf --ticks s": "--ticks takes",
            "trace slide.morf --ticks nan": "--ticks takes",
            "trace slide.morf --ticks 1080001": "one hour",
        }.items():
            with self.subTest(line):
                self.assertEqual("", self.refused(message, *line.split(), status=2))
        self.refused("SCRIPT is empty", "check", "", status=2)
        self.assertEqual(before, self.snapshot())

    def test_faults_are_status_1(self) -> None:
        self.write("bad.morf", 'obj "a" sprite parent "nobody"\n')
        self.refused("bad.morf:1:23: error:", "check", "bad.morf")
        self.refused('cannot read "absent.morf"', "check", "absent.morf")
        self.assertEqual("", self.morf("check", "slide.morf"))

    def test_encoding_reaches_the_reader(self) -> None:
        (self.folder / "old.morf").write_bytes('obj "無線" empty\n'.encode("euc-jp"))
        self.refused("--encoding", "check", "old.morf")
        self.assertIn('"無線"', self.morf("trace", "--encoding=EUC-JP", "old.morf"))

    def test_full_standard_output(self) -> None:
        with open("/dev/full", "w", encoding="utf-8") as full:
            for words in (["--help"], ["trace", "slide.morf", "--play", "go"]):
                self.refused("cannot write to standard output", *words, stdout=full)

    def test_closed_standard_output(self) -> None:
        self.refused(
            "cannot write to standard output", "trace", "slide.morf", preexec_fn=lambda: os.close(1)
        )
