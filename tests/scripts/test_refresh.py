"""After any cues, a panel holds exactly what NAME_draw and morf_raster give."""

import re

from fountains import fountains
from harness import COMPILER, MORF, ROOT, RUNTIME, ScriptTest, seeds
from randomized.art import write_art
from randomized.controls import random_controls
from randomized.figures import Figures
from randomized.layouts import random_layout
from randomized.screens import random_screen
from randomized.scripts import random_script

PANEL = ROOT / "tests/panel"
ARGUMENTS = {
    "morf_fixed": "any_place()",
    "morf_color": "any_color()",
    "morf_angle": "any(-MORF_TURN, MORF_TURN)",
    "const char *": "any_string()",
    "bool": "one_in(2)",
    "int32_t": "any(-20, 160)",
    "int": "any(-1, 6)",
    "unsigned": "(unsigned)any(0, 5)",
}


def setter_calls(header):
    """C that calls one of the functions by which a program sets something."""
    found = re.findall(r"\b(it_set_\w+|it_force_clip|it_resize)\(it_layout \*self,([^)]*)\);", header)
    cases = []
    for name, parameters in found:
        types = [re.sub(r"\w+$", "", each).strip() for each in parameters.split(",")]
        arguments = [ARGUMENTS.get(each) for each in types]
        if name == "it_set_input":
            arguments[0] = "(unsigned)any(0, IT_INPUTS - 1)"
        if name == "it_force_clip":
            arguments[0] = "(unsigned)any(0, IT_OBJECTS - 1)"
        if all(arguments) and name != "it_set_priority":
            weight = len(found) if name == "it_set_input" else 1
            cases += [f"{name}(&it, {', '.join(arguments)});"] * weight
    lines = (f"case {index}: {call} break;" for index, call in enumerate(cases))
    return "\n".join((f"switch (any(0, {len(cases)})) {{", *lines, "}\n"))


def with_switch(source):
    """Generated code in which agree.c can turn off the tests that spare objects a visit."""
    source = source.replace("pen->watcher", "(pen->watcher || unguarded)")
    source = source.replace("morf__turns_within(", "guarded_turns(")
    return f'#include "it.h"\nextern bool unguarded;\nmorf__turn_finder guarded_turns;\n{source}'


class Refresh(ScriptTest):
    def setUp(self):
        super().setUp()
        write_art(self.folder / "art")
        self.command(*COMPILER, f"-I{RUNTIME}", "-c", PANEL / "glass.c")

    def assert_agrees(self, script, seed):
        code = self.folder / f"{script.stem}-code"
        self.command(MORF, "compile", script, "--name", "it", "-o", code)
        header = (code / "it.h").read_text(encoding="utf-8")
        (code / "setters.h").write_text(setter_calls(header))
        (code / "it.c").write_text(with_switch((code / "it.c").read_text("utf-8")), "utf-8")
        actions = "-DACTION_COUNT=" + ("IT_ACTIONS" if "IT_ACTIONS" in header else "0")
        sources = actions, code / "it.c", PANEL / "agree.c", "glass.o"
        program = self.build(code / "agree", "-O0", f"-I{code}", f"-I{ROOT / 'tests'}", *sources)
        self.command(program, seed)

    def compare(self, count, writer):
        for seed in seeds(count):
            with self.subTest(seed=seed):
                self.assert_agrees(self.write(f"seed{seed}.morf", writer(seed)), seed)

    def test_scrolling_windows(self):
        self.compare(2, random_controls)

    def test_instances(self):
        self.compare(2, lambda seed: fountains(12, 90, drifts=seed % 2 == 0))

    def test_random_screens(self):
        self.compare(8, random_screen)

    def test_random_layouts(self):
        self.compare(3, lambda seed: random_layout(seed + 4, shapes=True))

    def test_translated_text(self):
        for script in ("tests/text/languages.morf", "examples/dialogue/dialogue.morf"):
            with self.subTest(script):
                self.assert_agrees(ROOT / script, 1)

    def test_random_scripts(self):
        self.compare(4, lambda seed: random_script(seed, crowded=False))

    def test_random_crowds(self):
        self.compare(2, lambda seed: random_script(seed, crowded=True))

    def test_random_shapes(self):
        self.compare(2, lambda seed: Figures(seed + 100, cells=5).script("ease back" * (seed % 2)))

    def test_written_scripts(self):
        for script in (ROOT / "tests/targets/everything.morf", *sorted(PANEL.glob("agree/*.morf"))):
            with self.subTest(script=script.name):
                self.assert_agrees(script, 1)
