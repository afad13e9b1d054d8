"""The editors' grammars know the scanner's keywords, and Vim colours a sample as it should."""

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
VIM = ROOT / "docs/editors/morf.vim"
TEXTMATE = ROOT / "docs/editors/morf.tmLanguage.json"


def scanner_keywords():
    grammar = (ROOT / "gen/parse/grammar.y").read_text()
    declarations = grammar[grammar.index("%token ENDMODE") : grammar.index("%token COUNT")]
    rules = re.findall(r'^"[a-z]+" .*return TOK_', (ROOT / "gen/parse/scanner.l").read_text(), re.M)
    words = {word.lower() for word in re.findall(r'"([A-Za-z_]+)"', declarations + "".join(rules))}
    assert {"obj", "linestrip", "picture"} <= words
    return words


class Editors(unittest.TestCase):
    def test_vim_has_the_scanners_keywords(self):
        lines = re.findall(r"^syntax keyword \w+ (.*?)(?: nextgroup.*)?$", VIM.read_text(), re.M)
        self.assertEqual(set(" ".join(lines).split()), scanner_keywords())

    def test_textmate_has_the_scanners_keywords(self):
        patterns = [rule.get("match", "") for rule in json.loads(TEXTMATE.read_text())["patterns"]]
        lists = [re.fullmatch(r"\(\?i\)\\b\(([a-z_|]+)\)\\b", pattern) for pattern in patterns]
        words = {word for found in lists if found for word in found[1].split("|")}
        self.assertEqual(words, scanner_keywords())

    def test_vim_colours_a_sample(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        sample = [
            ("MODE", "morfBlock"),
            ("hide", "morfBare"),
            ("hide", "morfKeyword"),
            ("tex", "morfKeyword"),
            ('"a#\\"', "morfName"),
            ("string", "morfKeyword"),
            ('"\\"#"', "morfString"),
            ("-0.5s", "morfNumber"),
            ("$((size)/2)", "morfConstant"),
            ("/*obj*/", "morfComment"),
            ("sprite", "morfKind"),
            ("#obj", "morfComment"),
        ]
        (folder / "a.morf").write_text(" ".join(text for text, _ in sample) + "\n")
        ends = [len(" ".join(text for text, _ in sample[: i + 1])) for i in range(len(sample))]
        groups = f"map({ends}, 'synIDattr(synID(1, v:val, 1), \"name\")')"
        report = f"call writefile({groups}, 'groups')"
        vim = ["vim", "-Nes", "-u", "NONE", "-i", "NONE", "-c", "syntax on", "-S", VIM]
        subprocess.run([*vim, "-c", report, "-c", "quit", "a.morf"], cwd=folder, check=True)
        self.assertEqual((folder / "groups").read_text().split(), [group for _, group in sample])


if __name__ == "__main__":
    unittest.main()
