"""Random screens as firmware has them: all on a small panel, much of it still, in windows and
lists, and often hidden behind something opaque."""

import random

from .art import FONTS, GLYPHS

WIDTH, HEIGHT = 120, 90
ART = ("few", "odd", "bordered", "many", "coarse", "coarse", "rich")
STRINGS = ("ABC", "a b", "12.5", "A\\nB\\n\\nc", "")
LEAVES = ("sprite",) * 5 + ("text",) * 3 + ("spin", "zoom", "box", "line", "lstrip", "point")
PARENTS = ("empty", "empty", "window", "window", "pivot", "sprite")


class ScreenWriter:
    def __init__(self, seed: int) -> None:
        self.dice = dice = random.Random(seed)
        self.lines = [f"screen {WIDTH} {HEIGHT}", "reftri art"]
        self.lines += [f'font "{name}" "art/{name}.fnt" glyphs "{GLYPHS}"' for name in FONTS]
        self.unrest = dice.choice((0.15, 0.3, 0.6))
        self.count, self.lists = 0, 2
        self.parents: list[str] = []
        for _ in range(dice.randint(5, 9)):
            self._add_tree(None, 0)
        # These come after objects that are no relations of theirs.
        for parent in dice.sample(self.parents, min(2, len(self.parents))):
            self._add_tree(parent, 2)

    def chance(self, odds: float) -> bool:
        return self.dice.random() < odds

    def number(self, low: float, high: float) -> float:
        return round(self.dice.uniform(low, high), 2 if self.chance(0.3) else 0)

    def place(self, spread: float) -> str:
        x, y = self.number(-10, WIDTH * spread), self.number(-10, HEIGHT * spread)
        return f"({x:g}, {y:g})"

    def color(self) -> str:
        red, green, blue = self.dice.randbytes(3)
        return f"color 0 {{{red},{green},{blue},{self.dice.choice((128, 128, 128, 60, 0))}}}"

    def geometry(self, vertices: int, spread: float) -> str:
        places = [self.place(spread), *(self.place(1) for _ in range(vertices - 1))]
        return "vertex 0 " + " ".join(places)

    def size(self) -> str:
        scale = self.dice.choice((0.2, 0.5, 1.3))
        return f"size {self.number(1, WIDTH * scale):g} {self.number(1, HEIGHT * scale):g}"

    def angle(self) -> str:
        return f"angle {self.dice.choice((0, 1024, 2048, self.dice.randint(-4096, 4096)))}"

    def options(self, kind: str, is_parent: bool) -> list[str]:
        """One line for each property that suits the kind."""
        dice = self.dice
        lines = [dice.choice(("show", "show", "show", "hide")), f"opacity {dice.choice((1, 0.5))}"]
        if is_parent:
            lines.append(f"magni {dice.choice((1, 1, 2, 0.7, -1))}")
        if kind in ("pivot", "spin"):
            lines += [self.angle(), f"yangle {dice.choice((0, 0, 0, 700))}"]
        if kind in LEAVES:
            blend = dice.choice(("off", "normal", "normal", "add"))
            lines += [self.color(), f"pri {dice.choice((0, 0, 1, 5))}", f"blend {blend}"]
        if kind in ("sprite", "spin", "zoom"):
            lines += [f'tex "{dice.choice(ART)}"', f"filter {dice.choice(('nearest', 'linear'))}"]
        if kind == "text":
            lines.append(f"align {dice.choice(('left', 'center', 'right'))}")
        return lines

    def _add_object(self, kind: str, parent: str | None, is_parent: bool) -> str:
        dice = self.dice
        name = f"o{self.count}"
        self.count += 1
        vertices = {"lstrip": dice.randint(3, 40)}.get(kind, 1)
        vertices += kind in ("window", "zoom", "box", "line")

        def draft() -> list[str]:
            sized = [self.size()] if kind in ("sprite", "spin") else []
            string = [f'string "{dice.choice(STRINGS)}"', f'font "{dice.choice(list(FONTS))}"']
            place = self.geometry(vertices, 0.3 if parent or is_parent else 0.8)
            return [place, *sized, *string * (kind == "text"), *self.options(kind, is_parent)]

        needed = {"sprite": 2, "spin": 2, "text": 3}.get(kind, 1)
        first = [line for i, line in enumerate(draft()) if i < needed or self.chance(0.35)]
        head = f'obj "{name}" {kind}' + f" vertex {vertices}" * (kind == "lstrip")
        head += f' parent "{parent}"' * bool(parent) + " chars 8" * (kind == "text")
        exposed = kind in LEAVES and self.chance(self.unrest / 3)
        head += f" expose {dice.choice(('position', 'color', 'visible'))}" * exposed
        modes, steps = [f"mode a {' '.join(first)} endmode"], ""
        if not exposed and self.chance(self.unrest + 0.2 * is_parent):
            picks = dice.sample(range(len(draft())), dice.randint(1, 2))
            for mode in "bc":
                lines = draft()
                modes.append(f"mode {mode} {' '.join(lines[i] for i in picks)} endmode")
            steps = f"repeat morf {dice.randint(5, 200)} b wait 30 morf 40 c endrepeat"
        elif kind == "text" and not exposed and self.chance(0.7):
            # A string that a track sets has no setter, so this text never changes.
            modes.append(f"mode b {first[1]} endmode")
            steps = "set b"
        self.lines += [head, f'status "{name}" {" ".join(modes)} endstat']
        if steps:
            self.lines.append(f'action "{name}" layer "{name}" track "{name}" {steps} trend actend')
        return name

    def _add_list(self, parent: str) -> None:
        """Rows that are all alike, or of a few kinds; each may move or hide by itself."""
        dice = self.dice
        name = f"o{self.count}"
        self.count += 1
        pitch, rows = dice.randint(8, 30), dice.choice((3, 9, 20, 40))
        across, down = dice.choice(((0, pitch), (0, pitch), (pitch, 0), (0, -pitch)))
        start, end = f"at (2, {40 * (down < 0)})", f"at ({-across * rows}, {-down * rows})"
        self.lines += [
            f'obj "{name}" empty parent "{parent}" {{ mode a {start} endmode mode b {end} endmode',
            f'follow "{name}" 0 a 140 b }} input "{name}" chase 20 endinput',
        ]
        kinds = [self._kind_of_row(pitch) for _ in range(dice.choice((1, 1, 3)))]
        for i in range(rows):
            row = dice.choice(kinds).replace("NAME", f"{name}r{i}").replace("LIST", name)
            self.lines.append(row.replace("PLACE", f"({i * across}, {i * down})"))

    def _kind_of_row(self, pitch: int) -> str:
        dice = self.dice
        parts = (
            'sprite { tex "few" blend normal at (30, -3) }',
            'text chars 4 { font "narrow" string "A1" }',
            "box { vertex 0 (1, 1) (9, 6) }",
            f"spin {{ size 9 4 at (20, 3) {self.angle()} }}",
            f"point {{ at (12, {pitch // 2}) pri 1 }}",
        )
        inside = [dice.choice(parts) for _ in range(dice.choice((0, 2, 3, 7, 14)))]
        exposed = dice.choice(("", "", "expose color", "expose visible"))
        sway = 'mode a magni 1 endmode mode b magni 1.5 endmode follow "LIST" 0 a 99 b'
        return "\n".join((
            f'obj "NAME" sprite parent "LIST" {exposed} {{ at PLACE size 40 {pitch - 1}',
            self.color() + f" {sway}" * self.chance(0.3),
            *(f'obj "NAME.{i}" {part}' for i, part in enumerate(inside)),
            "}",
        ))  # fmt: skip

    def _add_tree(self, parent: str | None, depth: int) -> None:
        dice = self.dice
        if depth > 2 or self.chance(0.55):
            self._add_object(dice.choice(LEAVES), parent, False)
            return
        kind = dice.choice(PARENTS)
        name = self._add_object(kind, parent, True)
        self.parents.append(name)
        if self.lists and self.chance(0.5 if kind == "window" else 0.15):
            self.lists -= 1
            self._add_list(name)
        for _ in range(dice.randint(1, 9 if depth == 0 else 4)):
            self._add_tree(name, depth + 1)


def random_screen(seed: int) -> str:
    return "\n".join(ScreenWriter(seed).lines) + "\n"
