"""Rewrites the two tables from which `morf size` estimates: run `make calibrate-size`."""

import math
import os
import re
import sys
from collections import defaultdict
from pathlib import Path

from scipy.optimize import lsq_linear
from tools import COMPILERS, ROOT, RUNTIME, WORK, Scene, known_scripts, run, runtime_for

sys.path.append(str(ROOT / "tests/scripts"))
from randomized.art import write_art  # noqa: E402
from randomized.scripts import random_script  # noqa: E402

HEADING = "/* Written by `make calibrate-size`. */\n"
SEEDS = 150
PATTERNS = ["case ", "for (", "for (int v", "if (", "static ", ", ", " ? "]
PATTERNS += """
    ; [i] self-> track-> pen-> f-> (morf_color) INT64_C MORF_ MORF__EXACT morf_ morf__visit morf__lerp
    morf__mix morf__quick_sprite morf__stretch_ morf__stretch_until morf__motion_ morf__between morf__chase
    morf__linear morf__space morf__put_ morf__scaled morf__coord_add morf__strip_to morf__raise
""".split()
# These are types, so they may take back what "morf_" adds.
TYPES = ["morf_ticks ", "morf__progress "]
PATTERNS += TYPES


def functions_in(path: Path) -> dict[str, tuple[int, set[str]]]:
    """By section, since each function and table has its own: its size, and what it refers to."""
    sizes: dict[str, int] = {}
    calls: dict[str, set[str]] = defaultdict(set)
    file = section = ""

    def qualified(symbol: str) -> str:
        name = re.sub(r"\W", "_", re.sub(r"^\.(text|rodata)\.", "", symbol))
        return name if name.startswith("morf_") else f"{file}_{name}"

    for line in run("arm-none-eabi-objdump", "-h", "-r", path).splitlines():
        if found := re.search(r"(\w+)\.o: +file format", line):
            file = found[1]
        elif found := re.match(r" *\d+ (\.(?:text|rodata)\.\S+) +(\w+)", line):
            sizes[qualified(found[1])] = int(found[2], 16)
        elif found := re.match(r"RELOCATION RECORDS FOR \[(.*)\]", line):
            section = qualified(found[1])
        elif found := re.match(r"\w+ R_ARM_\w+ +(\S+)", line):
            calls[section].add(qualified(found[1]))
    return {name: (size, calls[name]) for name, size in sizes.items()}


def write_functions() -> None:
    inline = WORK / "inline.o"
    run(*COMPILERS["clang"], "-femit-all-decls", "-xc", "-c", RUNTIME / "morf.h", "-o", inline)
    # The bytes of an inline function count where it is used.
    table = {name: (0, calls) for name, (_, calls) in functions_in(inline).items()}
    table |= functions_in(runtime_for("clang"))
    table = {name: row for name, row in table.items() if row[0] or row[1] & table.keys()}
    rows = [
        f'{{"{name}", {size}, "{" ".join(sorted(calls & table.keys()))}"}},\n'
        for name, (size, calls) in sorted(table.items())
    ]
    (ROOT / "gen/size/runtime_functions.inc").write_text(HEADING + "".join(rows))


def sample(script: Path) -> tuple[list[float], float]:
    """How often each pattern is in a script's functions, and their bytes."""
    scene = Scene(script)
    compiled = functions_in(scene.object_file("clang"))
    source = re.sub(r"/\*.*\*/", "", (scene.folder / "scene.c").read_text())
    code = "".join(re.findall(r"^\w.*(?:\n .*)*\n\{\n(?:.*\n)*?\}\n", source, re.M))
    symbols = run("arm-none-eabi-nm", scene.object_file("clang"))
    names = re.findall(r" [tT] (scene_\w+)", symbols)
    return [code.count(pattern) for pattern in PATTERNS], sum(
        compiled[f"clang_{name}"][0] for name in names
    )


def write_costs() -> None:
    folder = WORK / "random"
    folder.mkdir(exist_ok=True)
    write_art(folder / "art")
    scripts = known_scripts()
    weights = [3.0] * len(scripts) + [1.0] * SEEDS
    for seed in range(SEEDS):
        scripts.append(folder / f"seed{seed}.morf")
        scripts[-1].write_text(str(random_script(seed)))
    # The last column takes up the template's own functions. Errors count in proportion.
    rows = [
        [n * weight / size for n in [*counts, 1]]
        for (counts, size), weight in zip(map(sample, scripts), weights)
    ]
    least = [-8 * (pattern in TYPES) for pattern in [*PATTERNS, ""]]
    costs = lsq_linear(rows, weights, (least, math.inf), "bvls").x
    lines = [
        f'{{"{pattern}", {cost:.2f}}},\n'
        for pattern, cost in zip(PATTERNS, costs)
        if abs(cost) > 0.005
    ]
    (ROOT / "gen/size/code_costs.inc").write_text(HEADING + "".join(lines))


if __name__ == "__main__":
    os.environ["JOB"] = "calibrate"
    write_functions()
    write_costs()
