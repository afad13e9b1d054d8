"""Random trees of objects that take touch, in windows that scroll and under pivots."""

import random


def random_controls(seed: int) -> str:
    """Object k is "ok". A comment at the end has, for each: its parent or -1, whether it takes touch,
    whether it is a window, and its `pri`."""
    choose = random.Random(seed)
    facts: list[str] = []
    has_priorities = seed % 3 == 0

    def mode_lines(kind: str) -> str:
        choices = ["hide", f"x {choose.randint(-20, 90)}", f"y {choose.randint(-20, 90)}"]
        choices += [f"width {choose.randint(5, 70)}"] * (kind != "arc")
        choices += [f"angle {choose.randint(-180, 180)}deg"] * (kind == "pivot")
        return f'mode other {choose.choice(choices)} endmode when "state" = {choose.randint(0, 1)} other'

    def write(parent: int, depth: int) -> str:
        kinds = ["sprite", "sprite", "rect", "ellipse", "arc"] + ["window", "window", "pivot"] * (depth < 3)
        kind, index = choose.choice(kinds), len(facts)
        scrolls = kind == "window" and choose.random() < 0.7
        takes = scrolls or (kind != "pivot" and choose.random() < 0.4)
        pri = choose.choice([0, 0, 1]) if has_priorities and kind not in ("window", "pivot") else 0
        facts.append(f"{{{parent}, {takes:d}, {kind == 'window':d}, {pri}}},")
        lines = [f"at ({choose.randint(-40, 280) / 4}, {choose.randint(-10, 70)})"]
        color = f'"#{choose.randrange(4096):03x}"'
        if kind == "arc":
            lines.append(f"radius {choose.randint(8, 40)} stroke {choose.randint(4, 12)} {color}")
            lines.append(f"sweep {choose.randint(-200, 200)}deg {choose.randint(-200, 200)}deg")
            lines.append(choose.choice(["", "cap round"]))
        elif kind != "pivot":
            lines.append(f"size {choose.randint(8, 80)} {choose.randint(8, 80)}")
            lines.append(choose.choice(["", "anchor 0.5 0.5", "anchor 1 0", "dock 0.5 0"]))
            lines.append({"window": "", "sprite": f"color {color}"}.get(kind, f"fill {color}"))
        else:
            lines.append(choose.choice(["angle 90deg", "angle 30deg", "stretch 1.5 0.75", "yangle 40deg"]))
        lines += [f"pri {pri}"] * pri
        lines += [f"scroll {choose.choice('xy')}"] * scrolls + ["on tap signal \"s\" endon"] * takes
        if choose.random() < 0.3:
            lines.append(mode_lines(kind))
        count = choose.randint(1, 6) if kind in ("window", "pivot") else choose.randint(0, 2) * (depth < 2)
        if count and choose.random() < 0.2:
            lines.append(choose.choice(["magni 2", "magni 0.5"]))
        if kind == "window" and choose.random() < 0.4:
            lines.append(f"stack {choose.choice('xy')} gap 3")
        lines += [write(index, depth + 1) for _ in range(count)]
        return f'obj "o{index}" {kind} {{\n' + "\n".join(filter(None, lines)) + "\n}"

    objects = "\n".join(write(-1, 0) for _ in range(5))
    return (
        'screen 128 96\nlanguage "en" language "he"\ninput "state" wrap 2 endinput\n'
        f'{objects}\non key back input "state" toggle endon\n# {" ".join(facts)}\n'
    )
