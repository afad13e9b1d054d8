"""The scripts and C samples in the docs build and run, and their links lead somewhere.

A script that opens with the comment "# NAME.morf" gives NAME.h to the C on its page, and may go on
in later blocks that open with "# NAME.morf, continued". C may also include an example's header.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
STRICT = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
INCLUDES = [f"-I{BUILD}/flat", f"-I{ROOT}/tests/docs/sdk", f"-I{ROOT}/tests/ports/sdk"]
INCLUDES += [f"-I{port}" for port in sorted(ROOT.glob("runtime/ports/*"))]


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)


def folder_of(page: Path) -> Path:
    return BUILD / "tests/docs" / "-".join(page.relative_to(ROOT).with_suffix("").parts)


def run(folder: Path, *words: object) -> None:
    path = {"PATH": f"{BUILD}:{os.environ['PATH']}"}
    line = [str(word) for word in words]
    done = subprocess.run(line, cwd=folder, env=os.environ | path, capture_output=True, text=True)
    assert done.returncode == 0 and not done.stderr, f"{line}\n{done.stdout}{done.stderr}"


def check_scripts(page: Path) -> None:
    folder = folder_of(page)
    for number, text in enumerate(blocks(page, "morf")):
        named = re.match(r"# (\w+)\.morf(, continued)?\n", text)
        script = folder / f"{named[1] if named else f'sample{number}'}.morf"
        with script.open("a" if named and named[2] else "w") as file:
            file.write(text)
        run(folder, "morf", "compile", script, "-o", ".", *["--bank"] * (" loaded" in text))
        run(folder, "cc", *STRICT, *INCLUDES, "-fsyntax-only", f"{script.stem}.c")
        if re.search(r"^test ", text, re.M):
            run(folder, "morf", "test", script)


def check_c(page: Path) -> None:
    folder = folder_of(page)
    for number, text in enumerate(blocks(page, "c")):
        for name in re.findall(r'#include "(\w+)\.h"', text):
            example = ROOT / f"examples/{name}/{name}.morf"
            if example.exists() and not (folder / f"{name}.h").exists():
                run(folder, "morf", "compile", example, "-o", ".")
        (folder / f"sample{number}-c.c").write_text(text)
        run(folder, "cc", *STRICT, *INCLUDES, "-c", f"sample{number}-c.c")


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page: Path) -> None:
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), f"no {file}"
        assert not anchor or anchor in anchors(target), f"no heading #{anchor} in {target.name}"


def check_tutorial(page: Path) -> None:
    """Its commands, as a reader would type them, but for the one that opens a window."""
    folder = folder_of(page)
    (folder / "main.c").write_text(blocks(page, "c")[0])
    for command in "".join(blocks(page, "sh")).splitlines():
        if not command.startswith("morf play"):
            run(folder, "sh", "-c", command)
    assert len(set((folder / "battery.ppm").read_bytes())) > 20


def check_opener(page: Path) -> None:
    assert blocks(page, "morf")[0] == (ROOT / "examples/hello/hello.morf").read_text()


def checks() -> Iterator[tuple[Callable[[Path], None], Path]]:
    for page in PAGES:
        shutil.rmtree(folder_of(page), ignore_errors=True)
        folder_of(page).mkdir(parents=True)
        yield from ((check, page) for check in (check_scripts, check_c, check_links))
    yield check_tutorial, ROOT / "docs/tutorial.md"
    yield check_opener, ROOT / "README.md"


def main() -> int:
    passed = failed = 0
    for check, page in checks():
        try:
            check(page)
            passed += 1
        except AssertionError as error:
            failed += 1
            print(f"{page.relative_to(ROOT)}: {check.__name__}: {error}")
    print(f"{passed} passed, {failed} failed")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main())
