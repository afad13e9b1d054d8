"""What the tests of whole scripts share: the programs under test, and a folder to work in."""

import json
import os
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path
from typing import Any

from pictures import Picture, read_png

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / os.environ.get("BUILD", "build")
MORF = BUILD / "morf"
RUNTIME = BUILD / "flat"
CASES = sorted((ROOT / "tests/cases").glob("*.morf"))
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", f"-I{RUNTIME}"]
# As the runtime in BUILD was compiled, so with the sanitizers if it has them.
COMPILER = shlex.split(f"{os.environ.get('CC', 'cc')} {os.environ.get('CFLAGS', '-O1')}")
HANG_SECONDS = 600


def seeds(usual: int) -> range:
    """SEEDS=N asks for the first N, and SEEDS=A-B for those from A to B."""
    first, dash, last = os.environ.get("SEEDS", str(usual)).partition("-")
    return range(int(first), int(last) + 1) if dash else range(int(first))


class ScriptTest(unittest.TestCase):
    """Each test has an empty folder, which stays afterwards for a look at what went wrong."""

    def setUp(self) -> None:
        self.folder = BUILD / "tests/scripts/work" / self.id()
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)

    def command(self, *words: object, **options: Any) -> str:
        """Runs a program that must succeed, and gives its output."""
        line = [str(word) for word in words]
        options = {"cwd": self.folder, "timeout": HANG_SECONDS} | options
        done = subprocess.run(line, capture_output=True, encoding="utf-8", check=False, **options)
        if done.returncode:
            errors = [text for text in done.stderr.splitlines() if "error" in text][:8]
            detail = "\n".join(errors) or done.stdout[-2000:] + done.stderr[-2000:]
            self.fail(f"{' '.join(line)}: exit status {done.returncode}\n{detail}")
        return done.stdout

    def write(self, name: str, text: object) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(text), encoding="utf-8")
        return path

    def build(self, program: Path, *sources_and_flags: object) -> Path:
        library = BUILD / "libmorf.a"
        self.command(*COMPILER, f"-I{RUNTIME}", *sources_and_flags, library, "-o", program)
        return program

    def trace(self, script: Path, step: int) -> list[dict[str, Any]]:
        output = self.command(MORF, "trace", script, "--test", "t", "--step", step)
        lines = [json.loads(line) for line in output.splitlines()]
        return [line | {"playing": sorted(line["playing"])} for line in lines]

    def render(self, script: Path, *run: object) -> Picture:
        self.command(MORF, "render", script, *run, "-o", f"{script.stem}-drawn.png")
        return read_png(self.folder / f"{script.stem}-drawn.png")

    def assert_same_picture(self, expected: Picture, actual: Picture) -> None:
        self.assertEqual((len(expected[0]), len(expected)), (len(actual[0]), len(actual)))
        for y, rows in enumerate(zip(expected, actual)):
            for x, (wanted, got) in enumerate(zip(*rows)):
                if wanted[:3] != got[:3]:
                    self.fail(f"pixel ({x}, {y}) is {got}, not {wanted}; see {self.folder}")

    def assert_replays(self, script: Path, *run: object) -> Picture:
        """The GS packet must draw what the rasterizer draws directly. Gives that picture."""
        picture = self.render(script, *run)
        packet, replayed = f"{script.stem}.gifpkt", f"{script.stem}-replayed.png"
        self.command(MORF, "render", script, *run, "-o", packet)
        self.command(BUILD / "gs-replay", packet, len(picture[0]), len(picture), replayed)
        self.assert_same_picture(picture, read_png(self.folder / replayed))
        return picture

    def assert_compiles_cleanly(self, script: Path, *options: str, level: str = "-O2") -> None:
        output = self.folder / "".join((script.stem, *options, ".out"))
        self.command(MORF, "compile", script, "-o", output, *options)
        (source,) = output.glob("*.c")
        header = source.with_suffix(".h")
        for compiler in ("gcc", "clang"):
            self.command(compiler, "-std=c99", *STRICT, level, "-c", source, "-o", "out.o")
            self.command(
                compiler, "-xc++", *STRICT, "-fsyntax-only", "-include", header, os.devnull
            )
