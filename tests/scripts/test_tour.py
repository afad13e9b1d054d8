"""Random scripts under random calls from C keep the promises that tour/tour.c checks."""

import re

from harness import HERE, MORF, ROOT, ScriptTest, seeds
from randomized.art import write_art
from randomized.figures import Figures
from randomized.scripts import random_script
from randomized.throngs import Throng

ROUNDS = 400
LEFT_ALONE = ("init", "listen", "answer", "advance", "draw", "refresh__with", "restore", "use_art")
DECLARATION = re.compile(r"(?m)^\w+ it_(\w+)\(it_layout \*self,\s([^)]*)\);")
# How much likelier than a setter each of these calls is.
WEIGHTS = {"play": 12, "request": 3, "stop": 2, "set_input": 8}


def argument(parameter, header):
    """C that gives a random value to a parameter of the generated API."""

    def index(kind):
        return f"tour_index(seed, {f'IT_{kind}S' if f'IT_{kind}S' in header else 0})"

    name = re.split(r"\W", parameter)[-1]
    return {
        **dict.fromkeys(("action", "object", "input"), index(name.upper())),
        **dict.fromkeys(("clip", "vertex", "priority"), "tour_index(seed, 4)"),
        **dict.fromkeys(("x", "y"), "tour_number(seed, MORF_FIXED(90))"),
        "texture": f"(int){index('TEXTURE')} - (int)tour_index(seed, 2)",
        "book": f"it_flipbook(self, {index('FLIPBOOK')})",
        "value": "tour_number(seed, 140)",
        "visible": "tour_index(seed, 4) != 0",
        "ticks": "tour_ticks(seed)",
        "color": "tour_color(seed)",
        "utf8": "tour_text(seed)",
    }[name]


def controls(header):
    """The functions of tour.h."""
    cases, count = [], 0
    for name, parameters in DECLARATION.findall(header):
        if name in LEFT_ALONE:
            continue
        # Compilers differ in the order in which they work out arguments.
        parameters = [part.strip() for part in parameters.split(",")]
        values = "".join(f"{part} = {argument(part, header)}; " for part in parameters)
        names = ", ".join(re.split(r"\W", part)[-1] for part in parameters)
        count += WEIGHTS.get(name, 1)
        cases.append(f"if (pick < {count}) {{ {values}it_{name}(self, {names}); return; }}")
    equipment = {
        "it_answer": "it_answer(self, asker, NULL);",
        "it_use_art": "static it_art art; if (it_open_art(&art, bank)) it_use_art(self, &art);",
    }
    return "\n".join([
        '#include "tour.h"',
        "void tour_equip(it_layout *self, const morf_bank *bank, morf_asker *asker) {",
        *(code for function, code in equipment.items() if function in header),
        "}",
        f"void tour_poke(it_layout *self, uint32_t *seed) {{ unsigned pick = random_next(seed) % {count};",
        *cases,
        "}",
    ])  # fmt: skip


class Tour(ScriptTest):
    def tour(self, script, seed, *options):
        """Gives the digest, and the number of shortcuts that were taken."""
        output = self.folder / "-".join((script.stem, *options))
        self.command(MORF, "compile", script, "-o", output, "--name", "it", *options)
        (output / "controls.c").write_text(controls((output / "it.h").read_text("utf-8")))
        flags = f"-I{output}", f"-I{HERE / 'tour'}", f"-I{ROOT / 'tests'}", "-include", "shortcuts.h"
        program = self.build(output / "tour", HERE / "tour/tour.c", *output.glob("*.c"), *flags)
        digest, shortcuts = self.command(program, seed, ROUNDS, *output.glob("*.bank")).split()
        return digest, int(shortcuts)

    def tour_random_scripts(self, crowded):
        write_art(self.folder / "art")
        for seed in seeds(6):
            with self.subTest(seed=seed):
                script = self.write(f"seed{seed}.morf", random_script(seed, crowded))
                seen = self.tour(script, seed)
                if seed % 3 == 0:
                    self.assertEqual(seen[0], self.tour(script, seed, "--bank")[0])

    def test_random_scripts(self):
        self.tour_random_scripts(crowded=False)

    def test_random_crowds(self):
        self.tour_random_scripts(crowded=True)

    def test_random_shapes(self):
        for seed in seeds(2):
            with self.subTest(seed=seed):
                text = Figures(seed, cells=5).script(ease="ease back" * (seed % 2))
                self.tour(self.write(f"seed{seed}.morf", text), seed)

    def test_shortcuts_write_what_the_pen_would(self):
        write_art(self.folder / "art")
        for seed in seeds(8):
            with self.subTest(seed=seed):
                script = self.write(f"seed{seed}.morf", Throng(seed).script())
                self.tour(script, seed, *["--bank"] * (seed % 4 == 3))
                self.assert_compiles_cleanly(script, level="-O0")

    def test_scripts_that_press_on_the_limits(self):
        for script in sorted(HERE.glob("tour/*.morf")):
            with self.subTest(script.name):
                _, shortcuts = self.tour(script, 1)
                self.assertEqual(shortcuts > 0, script.stem == "plain")
