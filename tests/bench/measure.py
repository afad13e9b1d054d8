"""measure.py JOB: prints one group of figures, and fails if any is over its ceiling."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from crowds import crowd_script, lottie_of
from instances import ARRANGEMENTS, KINDS, instances_script
from tools import BUILD, COMPILERS, HERE, ROOT, WORK, Scene, run, seconds_of
from variants import VARIANTS, long_track

over: list[str] = []


def row(title: str, figure: float, ceiling: float | None = None, note: str = "") -> None:
    limit = f"at most {ceiling:,}" if ceiling else ""
    shown = f"{figure:,}" if isinstance(figure, int) else f"{figure:.3f}"
    print(f"  {title:<44}{shown:>10}  {limit:<16}{note}".rstrip())
    if ceiling and figure > ceiling:
        over.append(title)


def made(name: str, groups: int, ragged: bool) -> Scene:
    script = WORK / os.environ["JOB"] / f"{name}.morf"
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(crowd_script(groups, ragged, seed=groups))
    return Scene(script)


def crowds() -> list[tuple[str, Scene, bool]]:
    return [
        ("crowd", Scene(HERE / "crowd.morf"), False),
        ("crowd, with other numbers", made("other-crowd", 16, False), False),
        ("ragged", Scene(HERE / "ragged.morf"), True),
        ("ragged, with other numbers", made("other-ragged", 16, True), True),
    ]


def frames() -> None:
    print("x86-64 instructions for advance(5) and draw, the mean of 120 frames under gcc -O2")
    for title, scene, ragged in crowds():
        row(title, scene.instructions("measured_frame"), 16_000 if ragged else 12_000)
    row("advance(5) with nothing playing", crowds()[0][1].instructions("measured_idle"), 49)


def flash() -> None:
    print("Whole programs, in bytes of Cortex-M4 flash under clang -Os")
    programs = [
        (title, scene, 24_000 if ragged else 14_000, []) for title, scene, ragged in crowds()
    ]
    programs.append(
        ("one sprite, drawn to RGB565", Scene(HERE / "sprite.morf"), 12_000, ["-DDRAW_PIXELS"])
    )
    for title, scene, ceiling, flags in programs:
        note = f"gcc: {scene.flash('gcc', *flags):,}; layout: {scene.layout_size():,} of RAM"
        row(title, scene.flash("clang", *flags), ceiling, note)


def written(name: str, text: str) -> Scene:
    script = WORK / os.environ["JOB"] / f"{re.sub(r'[^a-z0-9]+', '-', name)}.morf"
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f"reftri {os.path.relpath(ROOT / 'tests/cases/art', script.parent)}\n{text}")
    return Scene(script)


def variants(counted_only: bool = False) -> None:
    print("The crowds with one feature added: instructions a frame, and bytes of flash")
    for name, variant in VARIANTS.items():
        for base, ceiling in (("crowd", variant.in_step), ("ragged", variant.ragged)):
            if counted_only and base not in variant.counted:
                continue
            scene = written(f"{base} {name}", variant.apply((HERE / f"{base}.morf").read_text()))
            size = scene.flash("clang")
            note = f"{size:,} B, at most {variant.flash:,}"
            row(f"{base}, {name}", scene.instructions("measured_frame", *variant.flags), ceiling, note)
            if size > variant.flash:
                over.append(f"the flash of {base}, {name}")


def chief_variants() -> None:
    variants(counted_only=True)


def own_flash(scene: Scene) -> int:
    """With every public function but refresh, and with neither the rasterizer nor the art."""
    listed = run("arm-none-eabi-nm", "-S", scene.object_file("gcc"))
    symbols = [line.split()[1:] for line in listed.splitlines() if len(line.split()) == 4]
    art = "".join(header.read_text() for header in scene.folder.glob("scene_art.h"))
    kept = [name for _, kind, name in symbols if kind == "T" and name != "scene_refresh"]
    in_art = (size for size, _, name in symbols if re.search(rf"^static .* {name}\b", art, re.M))
    return scene.flash("gcc", kept=kept) - sum(int(size, 16) for size in in_art)


def instances() -> None:
    print("24 instances of a component, as a multiple of the flash of two, under gcc -Os")
    for kind in KINDS:
        for arrangement in ARRANGEMENTS:
            title = f"{kind}, {arrangement}"
            scripts = (instances_script(kind, arrangement, count) for count in (2, 24))
            few, many = (own_flash(written(f"{title} {k}", text)) for k, text in enumerate(scripts))
            row(title, many / few, 1.5, f"{few:,} B, and {(many - few) // 22:,} for each more")


def long_tracks() -> None:
    print("One track of eased steps, each to a mode of its own")
    for steps, ceiling in ((1000, 24_000), (2000, 44_000)):
        scene = written(f"{steps} steps", long_track(steps))
        size = scene.flash("clang")
        row(f"flash for {steps:,} steps", size, ceiling, f"{cc_seconds(scene):.2f} s in gcc -O2")


def peak_memory(scene: Scene) -> int:
    report = scene.folder / "memory"
    run("time", "-f%M", f"-o{report}", *scene.compile_command)
    return int(report.read_text())


def scaling() -> None:
    for ragged in (False, True):
        print(f"Ten times the objects, {'ragged' if ragged else 'in step'}: 2,720 against 272")
        small, large = (made(f"{groups}-{ragged}", groups, ragged) for groups in (16, 160))
        for title, measure, ceiling in [
            ("instructions a frame", lambda scene: scene.instructions("measured_frame"), 11),
            ("RAM", Scene.layout_size, 11),
            ("flash", lambda scene: scene.flash("clang"), 11),
            ("seconds in morf compile", lambda scene: seconds_of(*scene.compile_command), None),
            ("KiB at its peak", peak_memory, None),
            ("seconds in gcc -O2", cc_seconds, None),
        ]:
            before, after = measure(small), measure(large)
            row(title, after / before, ceiling, f"{before:,.6g} to {after:,.6g}")


def cc_seconds(scene: Scene) -> float:
    return seconds_of(*scene.cc_command("host"), "-c", scene.folder / "scene.c", "-o", os.devnull)


def lottie() -> None:
    print("Whole frames of the crowd, 640x448, the best of 9 rounds", flush=True)
    scene = Scene(HERE / "crowd.morf")
    program = scene.host_program("lottie", "-lrlottie")
    animation = scene.folder / "crowd.json"
    animation.write_text(json.dumps(lottie_of(scene.script.read_text())))
    subprocess.run([program, animation], check=True)


def reported(script: Path) -> list[int]:
    """From `morf size`: the total's flash and RAM, then the stacks."""
    environment = os.environ | {"CC": " ".join(COMPILERS["gcc"])}
    text = subprocess.check_output([BUILD / "morf", "size", script], env=environment, text=True)
    total = re.findall(r"(\d+) +(\d+) +\d+  total$", text, re.M)[0]
    return [int(number) for number in (*total, *re.findall(r"^ {10,}(\d+)  ", text, re.M))]


def report() -> None:
    print("`morf size` against the linker and a painted stack, under arm-none-eabi-gcc -Os")
    for name in ("thermostat", "duel"):
        scene = Scene(ROOT / f"examples/{name}/{name}.morf")
        flash, ram, *stacks = reported(scene.script)
        symbols = run("arm-none-eabi-nm", scene.object_file("gcc"))
        linked = scene.flash("gcc", kept=re.findall(r"T (scene_set_\w+)", symbols))
        note = f"{flash:,} against {linked:,}, with its start-up code"
        row(f"{name}, flash, error in percent", 100 * abs(flash - linked) / linked, 2, note)
        row(f"{name}, RAM", ram, scene.ram("gcc"))
        assert ram == scene.ram("gcc")
        for call, bound, seen in zip(("advance", "draw", "raster"), stacks, scene.stacks("gcc")):
            row(f"{name}, stack seen in {call}", seen, bound)
            # The run opens no bank, so it never enters the duel's player of loaded actions.
            if (name, call) != ("duel", "advance"):
                assert bound < 3 * seen, "the bound is too loose to be of use"


if __name__ == "__main__":
    os.environ["JOB"] = sys.argv[1]
    jobs = frames, flash, scaling, lottie, report, variants, chief_variants, long_tracks, instances
    {job.__name__: job for job in jobs}[sys.argv[1]]()
    if over:
        sys.exit(f"Over the ceiling: {', '.join(over)}")
