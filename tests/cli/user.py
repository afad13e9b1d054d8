"""Running morf as a user does, in an empty folder."""

import os
import subprocess
from pathlib import Path
from typing import Any

from harness import HANG_SECONDS, MORF, ScriptTest
from pictures import write_png

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)

SLIDE = """screen 40 16
obj "dot" sprite
status "dot"
    mode left   tex "dot"  vertex 0 (0, 4)  endmode
    mode right  vertex 0 (30, 4)  endmode
endstat
action "go" track "dot" morf 60 right signal "there" trend actend
action "back" track "dot" morf 30 left trend actend
"""


def write_tile(path: Path, color: tuple[int, ...]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_png(path, [[(*color, 255)] * 4] * 4)


class UserTest(ScriptTest):
    """The folder starts with slide.morf and its art. TMPDIR must be empty again at the end."""

    def setUp(self) -> None:
        super().setUp()
        self.write("slide.morf", SLIDE)
        write_tile(self.folder / "dot.png", RED)
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        # What the make that runs the tests exports is not a user's.
        inherited = (
            "MAKEFLAGS",
            "MFLAGS",
            "MAKELEVEL",
            "BUILD",
            "CC",
            "CFLAGS",
            "LDFLAGS",
            "WERROR",
        )
        self.environment = {
            name: text for name, text in os.environ.items() if name not in inherited
        }
        self.environment["TMPDIR"] = str(self.temporary)
        # So that a sanitizer's report is never taken for an error of morf's own.
        self.environment |= {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}

    def tearDown(self) -> None:
        self.assertEqual([], list(self.temporary.iterdir()))

    def start(self, *words: object, **options: Any) -> subprocess.Popen[str]:
        options = {
            "cwd": self.folder,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            **options,
            "env": self.environment | options.get("env", {}),
        }
        line = [str(word) for word in words]
        process = subprocess.Popen(line, encoding="utf-8", errors="replace", **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process: subprocess.Popen[str], status: int = 0) -> tuple[str, str]:
        output, errors = process.communicate(timeout=HANG_SECONDS)
        self.assertEqual(status, process.returncode, f"{process.args}\n{output}\n{errors}")
        return output, errors

    def tool(self, *words: object, status: int = 0, **options: Any) -> str:
        return self.finish(self.start(*words, **options), status)[0]

    def morf(self, *words: object, **options: Any) -> str:
        return self.tool(MORF, *words, **options)

    def refused(self, message: str, *words: object, status: int = 1, **options: Any) -> str:
        """Gives standard output."""
        output, errors = self.finish(self.start(MORF, *words, **options), status)
        self.assertIn(message, errors)
        return output

    def snapshot(self, name: str = ".") -> dict[str, bytes | None]:
        root = self.folder / name
        return {
            str(path.relative_to(root)): path.read_bytes() if path.is_file() else None
            for path in root.rglob("*")
        }
