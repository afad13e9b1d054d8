"""`make freeze`: keeps what this morf generates, and what that relies on, under its MORF_FORMAT."""

import subprocess

from harness import MORF, ROOT, RUNTIME
from headers import private_interface, runtime_format

scripts = ROOT / "tests/release/0.1.0"
folder = ROOT / f"tests/release/format-{runtime_format()}"
subprocess.run([MORF, "compile", scripts / "hud.morf", "-o", folder], check=True)
subprocess.run([MORF, "compile", scripts / "knight.morf", "--bank", "-o", folder], check=True)
(folder / "interface.txt").write_text("".join(f"{line}\n" for line in private_interface()))
names = sorted(path.name for path in RUNTIME.glob("morf*.[ch]"))
(folder / "files.txt").write_text("".join(f"{name}\n" for name in names))
