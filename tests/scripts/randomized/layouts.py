"""Random trees of stacks and docks, any line of which may change."""

from reference.arranging import Metrics
from reference.script import (
    Action, Bind, Cel, Clip, Cue, Flipbook, Input, Mode, Morf, Object, ScreenCue, Script, SetCue,
    Settings, Track, number, words,
)  # fmt: skip

from .art import FONTS, GLYPHS, TEXTURES
from .dice import Dice

Line = tuple[str, Settings]

HOLDERS = ("empty", "sprite", "window")


class LayoutWriter:
    def __init__(self, seed: int, shapes: bool) -> None:
        """With `shapes`, the script is beyond the model, and is only for drawing."""
        self.dice = dice = Dice(seed, crowded=False)
        self.shapes = shapes
        self.liveliness = dice.choice((0, 0.1, 0.3))
        self.resizable, self.translated = dice.chance(0.5), dice.chance(0.6)
        self.script = script = Script(screen=(160, 120), font=Metrics(FONTS["narrow"] + 1, 10, 8))
        script.preamble = [
            words("screen 160 120", self.resizable and "resizable"),
            "reftri art",
            f'font "narrow" "art/narrow.fnt" glyphs "{GLYPHS}"',
            *(['language "en" language "he"'] * self.translated),
        ]
        cels = [Cel(each, 7, (dice.randint(-9, 9), dice.randint(-9, 9))) for each in TEXTURES[:5]]
        script.flipbooks = [Flipbook("book", [Clip("clip", cels, ending="loop")])]
        script.inputs = [Input("level", limits=(0, 200)), *[Input("language")] * self.translated]
        script.actions = [Action("one"), Action("two")]
        for _ in range(dice.randint(1, 3)):
            self._add_tree(None, depth=0, is_first=False)
        self._add_cues()

    def _length(self, most: int) -> float:
        return self.dice.randint(0, 4 * most) / 4 if self.dice.chance(0.2) else float(
            self.dice.randint(0, most)
        )  # fmt: skip

    def _fractions(self, keyword: str) -> Line:
        x, y = self.dice.choices((0.0, 0.0, 0.25, 0.5, 0.5, 0.7, 1.0), k=2)
        return f"{keyword} {number(x)} {number(y)}", {f"{keyword}_x": x, f"{keyword}_y": y}

    def _side(self, side: str, forms: list[str]) -> Line:
        form = self.dice.choice(forms)
        percent = float(self.dice.choice((100, 50, 10, self.dice.randint(0, 110))))
        value = {"px": self._length(40) + 1, "%": percent, "fit": 0.0}[form]
        text = "fit" if form == "fit" else number(value) + "%" * (form == "%")
        return f"{side} {text}", {side: value, f"{side}_form": form}

    def _stack(self) -> Line:
        dice = self.dice
        axis, gap, per = dice.randrange(2), self._length(5), dice.choice((0, 0, 0, 1, 2, 3))
        across = dice.choice(("start", "center", "end"))
        text = words("stack", "xy"[axis], f"gap {number(gap)} across {across}", per and f"per {per}")
        return text, {"stack": (axis, across, per), "gap": gap}

    def _line(self, name: str, target: Object, forms: list[str]) -> Line:
        dice = self.dice
        x, y = self._length(6), self._length(6)
        match name:
            case "width" | "height":
                return self._side(name, forms)
            case "stack":
                return self._stack()
            case "dock":
                text, settings = self._fractions(name)
                return text, settings | {"docked": True}
            case "anchor" if target.kind == "text" and dice.chance(0.3):
                return "anchor 0.5 baseline", {"anchor_x": 0.5, "anchor_y": 0.0, "baseline": True}
            case "anchor":
                text, settings = self._fractions(name)
                return text, settings | {"baseline": False}
            case "padding":
                return f"padding {number(x)} {number(y)}", {"padding_x": x, "padding_y": y}
            case "at":
                return f"at ({number(x)}, {number(-y)})", {"x0": x, "y0": -y}
            case "vertex":
                return f"vertex 1 ({number(x)}, {number(y)})", {"x1": x, "y1": y}
            case "magni":
                magni = dice.choice((0.5, 1.0, 2.0))
                return f"magni {number(magni)}", {name: magni}
            case "mirror":
                word = dice.choice(("on", "off"))
                return f"mirror {word}", {name: word}
            case "visible":
                shown = dice.chance(0.6)
                return "show" if shown else "hide", {name: shown}
            case "string":
                text = self._string()
                return f'string "{text}"', {name: text}
        return "grow", {"grow": True}

    def _string(self) -> str:
        return "".join(self.dice.choices("0123456789", k=self.dice.randint(0, 9)))

    def _mode(self, target: Object, names: list[str], forms: list[str]) -> Mode:
        target.modes.append(Mode(f"m{len(target.modes)}", [], {}))
        for name in names:
            text, settings = self._line(name, target, forms)
            target.modes[-1].include([text], settings)
        return target.modes[-1]

    def _properties(self, target: Object, has_children: bool, is_first: bool) -> list[str]:
        in_a_stack = target.parent and "stack" in target.parent.modes[0].settings
        is_sized = target.kind in HOLDERS and not target.flipbook
        odds = {
            "width": is_sized or 0.4 * (target.kind == "text"),
            "height": is_sized,
            "stack": 0.75 * has_children,
            "padding": 0.5 * has_children,
            "magni": 0.15 * has_children,
            "dock": (0.15 if in_a_stack else 0.7) * (not is_first),
            "grow": 0.25 * bool(in_a_stack),
            "anchor": 0.4 * (target.kind != "line"),
            "at": 0.3,
            "vertex": target.kind == "line",
            "mirror": 0.15,
            "visible": 0.2,
            "string": target.kind == "text",
        }
        return [name for name, chance in odds.items() if self.dice.chance(chance)]

    def _animate(self, target: Object, names: list[str], forms: list[str]) -> None:
        dice, level = self.dice, self.script.inputs[0]
        if target.kind == "text" and dice.chance(0.5):
            names.remove("string")
            target.chars = 9
            level.binds += [Bind(target)] * dice.chance(0.5)
        if "visible" not in names and dice.chance(self.liveliness):
            target.exposed = ["visible"]
        lively = [name for name in names if dice.chance(self.liveliness)]
        if lively and "string" not in lively and dice.chance(0.3):
            stops = [(value, self._mode(target, lively, forms)) for value in (0, 64, 192)]
            level.binds.append(Bind(target, stops))
        elif lively:
            for action in self.script.actions:
                modes = [self._mode(target, dice.some(lively, 0.7), forms) for _ in range(2)]
                action.tracks.append(Track(target, [Morf(dice.choice((0, 16)), m) for m in modes]))

    def _add_tree(self, parent: Object | None, depth: int, is_first: bool) -> None:
        """The first child gives a size, so that its parent's `fit` is no cycle."""
        dice = self.dice
        has_children = depth < 3 and dice.chance(0.9 / (1 + depth * depth))
        leaves = ["sprite", "sprite", "text", "text", *["line"] * (not is_first)]
        kind = dice.choice(HOLDERS if has_children else leaves)
        vertices = 2 if kind in ("line", "window") else 1
        target = Object(f"o{len(self.script.objects)}", kind, vertices, parent)
        if kind == "sprite" and dice.chance(self.liveliness / 3):
            target.flipbook = self.script.flipbooks[0]
        self.script.objects.append(target)
        forms = ["px", "px", *["%"] * (not is_first), *["fit"] * 2 * has_children]
        names = self._properties(target, has_children, is_first)
        starts_fitting = kind == "empty" and "stack" in names and dice.chance(0.4)
        unsized = [name for name in names if name not in ("width", "height")]
        first = self._mode(target, unsized if starts_fitting else names, forms)
        first.settings |= dict.fromkeys(("width_form", "height_form") * starts_fitting, "fit")
        self._animate(target, names, forms)
        if self.shapes and kind == "sprite" and not target.flipbook:
            target.kind = dice.choice(("sprite", "rect", "ellipse"))
            first.lines.append(f'color "#{dice.randrange(4096):03x}"')
        for index in range(dice.choice((1, 2, 3, 4, 7)) * has_children):
            self._add_tree(target, depth + 1, index == 0)

    def _some_cues(self) -> list[Cue]:
        dice, script = self.dice, self.script
        numbers = [bind.target for bind in script.inputs[0].binds if not bind.stops]
        cues = [Cue("play", (dice.choice(script.actions).name,))]
        cues.append(Cue("input", ("level",), dice.randint(0, 200)))
        cues += [Cue("input", ("language",), dice.randrange(2))] * self.translated
        cues += [ScreenCue("screen", size=(dice.randint(1, 300), 99))] * self.resizable
        for target in script.objects:
            text, shown = self._string(), dice.chance(0.5)
            if target.chars and target not in numbers:
                cues.append(SetCue("set", (target.name,), text=f'text "{text}"', settings={"string": text}))
            if target.exposed:
                word = "visible" if shown else "hidden"
                cues.append(SetCue("set", (target.name,), text=word, settings={"visible": shown}))
        return dice.some(cues, 0.5)

    def _add_cues(self) -> None:
        for _ in range(8):
            self.script.cues += [Cue("wait", value=self.dice.choice((4, 12, 40))), *self._some_cues()]


def random_layout(seed: int, shapes: bool = False) -> Script:
    return LayoutWriter(seed, shapes).script
