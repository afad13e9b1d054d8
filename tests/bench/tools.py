"""Builds a script as the layout "scene", and counts its instructions and bytes."""

import os
import re
import resource
import struct
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / os.environ.get("BUILD", "build")
WORK = BUILD / "tests/bench"
RUNTIME = BUILD / "flat"
FRAMES = 120

SMALL = [
    "-mcpu=cortex-m4",
    "-mthumb",
    "-Os",
    "-ffreestanding",
    "-ffunction-sections",
    "-fdata-sections",
]
COMPILERS = {
    "host": ["gcc", "-O2"],
    "clang": ["clang", "--target=thumbv7em-none-eabi", "-mfloat-abi=soft", *SMALL],
    "gcc": ["arm-none-eabi-gcc", *SMALL],
}


def run(*words: object) -> str:
    line = [str(word) for word in words]
    return subprocess.run(line, stdout=subprocess.PIPE, text=True, check=True).stdout


def seconds_of(*words: object) -> float:
    """Processor time, the best of three."""

    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run(*words)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(3))


def runtime_for(compiler: str) -> Path:
    """Built by rules.mk."""
    return WORK / compiler / "libmorf.a"


@dataclass(frozen=True)
class Scene:
    script: Path

    @property
    def folder(self) -> Path:
        return WORK / f"{os.environ.get('JOB', 'any')}-{self.script.stem}"

    @property
    def compile_command(self) -> list[object]:
        return [BUILD / "morf", "compile", self.script, "-o", self.folder, "--name", "scene"]

    def cc_command(self, compiler: str) -> list[object]:
        return [*COMPILERS[compiler], "-std=c99", f"-I{RUNTIME}", f"-I{self.folder}"]

    @cache
    def object_file(self, compiler: str) -> Path:
        run(*self.compile_command)
        output = self.folder / f"{compiler}.o"
        run(*self.cc_command(compiler), "-c", self.folder / "scene.c", "-o", output)
        return output

    @cache
    def host_program(self, main: str, *flags: str) -> Path:
        inputs = [HERE / f"{main}.c", self.object_file("host"), runtime_for("host")]
        run(*self.cc_command("host"), *inputs, *flags, "-o", self.folder / main)
        return self.folder / main

    def instructions(self, function: str, *flags: str) -> int:
        """The mean for one call of a function in frames.c."""
        program = self.host_program("frames", *flags)
        counts = self.folder / f"{function}.callgrind"
        options = [f"--toggle-collect={function}", f"--callgrind-out-file={counts}"]
        run("valgrind", "-q", "--tool=callgrind", *options, program)
        return round(int(re.findall(r"summary: (\d+)", counts.read_text())[0]) / FRAMES)

    def firmware(self, compiler: str, *flags: str, kept: Iterable[str] = ()) -> Path:
        scene, start = self.object_file(compiler), self.folder / "start.o"
        program = self.folder / f"{compiler}.elf"
        run(*self.cc_command(compiler), *flags, "-c", HERE / "firmware.c", "-o", start)
        inputs = [start, scene, runtime_for(compiler), *(f"-u{name}" for name in kept)]
        run("ld.lld", "--gc-sections", "-T", HERE / "firmware.ld", *inputs, "-o", program)
        return program

    def flash(self, compiler: str, *flags: str, kept: Iterable[str] = ()) -> int:
        """`kept` are functions to link although firmware.c does not call them."""
        program = self.firmware(compiler, *flags, kept=kept)
        sizes = run("arm-none-eabi-size", program).splitlines()[1].split()
        return int(sizes[0]) + int(sizes[1])

    def ram(self, compiler: str) -> int:
        """The layout and its primitives, on the Cortex-M4."""
        return int(run("arm-none-eabi-size", self.firmware(compiler)).splitlines()[1].split()[2])

    def stacks(self, compiler: str) -> tuple[int, ...]:
        """What advance, draw and the rasterizer were seen to take."""
        program, memory = self.folder / "stack", ROOT / "examples/bare/memory.c"
        inputs = [HERE / "stack.c", memory, self.object_file(compiler), runtime_for(compiler)]
        run(*self.cc_command(compiler), "-nostdlib", "-Wl,-e,start", *inputs, "-o", program)
        return struct.unpack("<3I", subprocess.check_output(["qemu-arm", program]))

    def layout_size(self) -> int:
        """On the Cortex-M4."""
        symbols = run("arm-none-eabi-nm", "-S", self.firmware("clang"))
        return int(re.findall(r" (\w+) b scene$", symbols, re.M)[0], 16)
