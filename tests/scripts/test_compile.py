"""Whatever morf accepts compiles without a warning, and its header as C++."""

import shutil

from harness import HERE, MORF, RUNTIME, STRICT, ScriptTest, seeds
from randomized.art import write_art
from randomized.figures import Figures
from randomized.scripts import random_script
from randomized.states import random_states

GO = ' action "go" track "o" {} trend actend'
AT_THE_LIMITS = {
    "repeats": 'obj "o" point '
    + GO.format("repeat 2 " * 3 + "repeat 1 " * 61 + "wait 1 " + "endrepeat " * 64),
    "signals": 'obj "o" point ' + GO.format('repeat 64 repeat 64 signal "s" endrepeat endrepeat'),
    "untils": 'obj "o" point ' + GO.format("move x vel 300 " + "until x 2 " * 255 + "endmove"),
    "parents": 'obj "o" pivot status "o" mode a endmode mode b magni 64 opacity 0.5 angle 9 hide endmode endstat '
    + 'obj "0" window parent "o" '
    + " ".join(
        f'obj "{level + 1}" {("spin", "window", "pivot")[level % 3]} parent "{level}" '
        f'status "{level + 1}" mode a vertex 0 (16383, 1) magni -64 opacity 0.9 endmode endstat'
        for level in range(63)
    )
    + GO.format("morf 9 b"),
    "strip": 'obj "o" lstrip vertex 4096 status "o" mode a endmode mode b vertex 0 '
    + " ".join(f"({vertex % 7}, {vertex})" for vertex in range(300))
    + " endmode endstat "
    + GO.format("morf 9 b"),
    "shapes": 'obj "p" pivot { stretch 64 -64 skew 90deg magni 64 angle 9 '
    + 'obj "r" rect { size 16383 -16383 radius 16383 stroke 16383 "#fff" dash 0 0.01 anchor 64 -64 } '
    + 'obj "e" ellipse { size 16383 0 fill radial (16383, 0) 0 0 "#fff" 0 "#000" mask invert '
    + 'obj "s" sprite { size 16383 16383 } } } obj "o" path { stroke 9 "#fff" join miter 16383 '
    + 'data "M-32767 -32767L32767 32767 0 0" mode b data "M32767 0L-32767 9 9 9" endmode } '
    + 'obj "l" lstrip vertex 4096 expose position { stroke 1 "#fff" fill "#f00" vertex 9 (99, 9) } '
    + GO.format("morf 9 b ease (0, -8, 1, 8)"),
    "text": 'font "f" "art/narrow.fnt" glyphs "A" obj "o" text chars 4096 obj "p" text chars 4096 '
    + f'status "o" mode a endmode mode b string "{"é" * 4096}" endmode endstat '
    + f'status "p" mode a string "{"A" * 4096}" endmode endstat '
    + GO.format("set b"),
}


class Compile(ScriptTest):
    def compile_random_scripts(self, crowded):
        write_art(self.folder / "art")
        for seed in seeds(4):
            with self.subTest(seed=seed):
                script = self.write(f"seed{seed}.morf", random_script(seed, crowded))
                self.assert_compiles_cleanly(script, *["--bank"] * (seed % 2))

    def test_random_scripts(self):
        self.compile_random_scripts(crowded=False)

    def test_random_crowds(self):
        self.compile_random_scripts(crowded=True)

    def test_random_states(self):
        write_art(self.folder / "art")
        for seed in seeds(2):
            with self.subTest(seed=seed):
                script = self.write(f"seed{seed}.morf", random_states(seed))
                self.assert_compiles_cleanly(script, *["--bank"] * (seed % 2), level="-O0")

    def test_random_shapes(self):
        for seed in seeds(2):
            with self.subTest(seed=seed):
                script = self.write(f"seed{seed}.morf", Figures(seed + 200).script())
                self.assert_compiles_cleanly(script, level="-O0")

    def test_scripts_that_declare_more_than_they_use(self):
        write_art(self.folder / "art")
        for line in (HERE / "sparse.txt").read_text("utf-8").splitlines():
            name, _, text = line.partition(":")
            with self.subTest(name):
                script = self.write(f"{name}.morf", "reftri art " * ('"few"' in text) + text)
                self.assert_compiles_cleanly(script, level="-O0")
                self.assert_compiles_cleanly(script, "--bank", level="-O0")

    def test_scripts_at_the_limits(self):
        write_art(self.folder / "art")
        for name, text in AT_THE_LIMITS.items():
            with self.subTest(name):
                script = self.write(
                    f"{name}.morf", f'{text} test "t" play "go" wait 9 expect done endtest'
                )
                self.assert_compiles_cleanly(script, level="-O0")
                self.command(MORF, "test", script)

    def test_any_names_give_valid_and_distinct_symbols(self):
        names = (
            "36", "a-b", "a_b", "a b", "A_B", "A_b", "a__b", "a_b_", "_a_b", "a_x2Db", "a_x2Db_", "é",
            "xE9", "xE9_", "針", "😀", "int", "class", "x*/y", "/*", "??/", "%s%n", "NULL", "_", "a",
            "a__2", "a__lane", "a_of_a", "$name", "name", "\\", "s", "\u202e",
        )  # fmt: skip
        write_art(self.folder / "art")
        parts = ["reftri art"]
        for name in (f'"{name}"' for name in names):
            parts += [
                f'font {name} "art/narrow.fnt" glyphs "A"',
                f'flipbook {name} clip "a" cel "few" 1 endclip clip "b{name[1:]} cel "dot" 1 endclip endbook',
                f"obj {name} spin clips {name} expose color visible",
                f"status {name} mode {name} shade gloss light {name} endmode",
                'mode "near" angle 1 endmode mode "far" angle 2 endmode endstat',
                f'input {name} chase 2 bind {name} 0 "near" 1 "far" endinput',
                f"action {name} layer {name} track {name} signal {name} trend track {name} wait 1 trend actend",
            ]
        self.assert_compiles_cleanly(self.write("names.morf", "\n".join(parts)), level="-O0")

    def test_layouts_from_files_of_any_name_link_into_one_program(self):
        stems = ("36", "rpm-needle", "rpm_needle", "é", "int", "a b", "it's", "name", "Morf-x")
        for stem in stems:
            script = self.write(f"{stem}.morf", 'obj "dot" point action "go" actend')
            self.command(MORF, "compile", script, "-o", "out")
        headers = sorted((self.folder / "out").glob("*.h"))
        self.assertEqual(len(headers), len(stems))
        includes = "".join(f'#include "{header.name}"\n' for header in headers)
        self.write("out/main.c", includes + "int main(void) { return 0; }\n")
        self.build(self.folder / "all", "-std=c99", *STRICT, *self.folder.glob("out/*.c"))

    def test_another_runtime_says_to_regenerate(self):
        self.command(MORF, "compile", self.write("old.morf", 'obj "dot" point'), "-o", "out")
        base = shutil.copytree(RUNTIME, self.folder / "runtime") / "morf_base.h"
        base.write_text(
            base.read_text().replace("#define MORF_FORMAT ", "#define MORF_FORMAT 1 + ")
        )
        with self.assertRaisesRegex(AssertionError, "error.*regenerate"):
            self.command("cc", "-Iruntime", "-fsyntax-only", "out/old.c")
