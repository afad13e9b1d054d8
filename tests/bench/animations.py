"""animations.py FILE...: Lottie files at 128x128, compiled by morf and played by rlottie."""

import os
import re
import shutil
import sys
from pathlib import Path
from statistics import geometric_mean

from tools import WORK, Scene, run

SCRIPT = """screen 128 128
component "animation" from "{file}" size 128 128
use "animation" "it"
"""

# Out of 255, over all frames: more would mean that the two do not draw the same thing.
DIFFERENCE_MAX = 2


def scene_of(file: Path) -> Scene:
    folder = WORK / "animations"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, folder / file.name)
    script = folder / f"{file.stem}.morf"
    script.write_text(SCRIPT.format(file=file.name))
    return Scene(script)


def instructions(program: Path, file: Path) -> list[int]:
    """For a frame of each player. Whole runs are counted, since rlottie works in several threads."""
    counts, totals = program.with_suffix(".callgrind"), []
    for player in "neither", "morf", "rlottie":
        options = ["-q", "--tool=callgrind", f"--callgrind-out-file={counts}"]
        frames = int(run("valgrind", *options, program, file, player))
        totals.append(int(re.findall(r"summary: (\d+)", counts.read_text())[0]))
    return [round((total - totals[0]) / frames) for total in totals[1:]]


def compare(files: list[Path]) -> None:
    print(f"  {'':<38}{'instructions a frame':^30}{'microseconds':^24}")
    print(f"  {'':<38}{'morf':>10}{'rlottie':>10}{'share':>8}{'morf':>8}{'rlottie':>8}{'share':>8}")
    counted, timed = [], []
    for file in files:
        program = scene_of(file).host_program(
            "players", "-DLOOP_ACTION=SCENE_ACTION_LOOP_of_IT", "-lrlottie"
        )
        ours, theirs = instructions(program, file)
        our_time, their_time, difference = map(float, run(program, file).split())
        if difference > DIFFERENCE_MAX:
            sys.exit(f"{file}: the pictures differ by a mean of {difference:.2f} in 255")
        counted.append(ours / theirs)
        timed.append(our_time / their_time)
        print(f"  {file.stem:<38}{ours:>10,}{theirs:>10,}{counted[-1]:>8.2f}", end="")
        print(f"{our_time:>8.1f}{their_time:>8.1f}{timed[-1]:>8.2f}", flush=True)
    print(f"  {'geometric mean':<58}{geometric_mean(counted):>8.2f}{geometric_mean(timed):>24.2f}")


if __name__ == "__main__":
    os.environ["JOB"] = "animations"
    print("Lottie files at 128x128: advance, a clear and a full draw at 32 bits")
    compare([Path(word) for word in sys.argv[1:]])
