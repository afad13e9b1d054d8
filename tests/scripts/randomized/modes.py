"""Random mode lines, each with the settings that it stands for."""

from typing import Callable

from reference.script import Mode, Object, Settings, number, words
from reference.state import COLOR_CHANNELS, NORMAL_BLEND

from .art import FONTS, GLYPHS, PALETTED, TEXTURES
from .dice import Dice

Line = tuple[str, Settings]

NAMED_BLENDS = {
    "normal": NORMAL_BLEND,
    "add": ["Cs", "0", "As", "Cd"],
    "sub": ["0", "Cs", "As", "Cd"],
    "off": None,
}


def properties_of(dice: Dice, target: Object) -> list[str]:
    """Those that mean something for its kind. Each can have an owner of its own."""
    kind = target.kind
    drawn = kind not in ("empty", "pivot", "window")
    textured = kind in ("sprite", "zoom", "spin")
    turns = kind in ("spin", "pivot")
    colors = target.vertices if kind in ("line", "lstrip") else drawn
    offered = {
        "visible": True,
        "magni": dice.has("magni"),
        "opacity": dice.has("looks"),
        "depth": dice.has("tilt"),
        "pri blend": drawn,
        "size": kind in ("sprite", "spin") and not target.flipbook and dice.chance(0.7),
        "center": kind == "spin",
        "angle": turns,
        "xangle yangle": turns and dice.has("tilt"),
        "tex": textured and not target.flipbook,
        "flip filter": textured and (dice.has("looks") or target.flipbook),
        "palette": textured and dice.has("flipbooks", 0.3),
        "cull shade": drawn and dice.has("tilt"),
        "font string align": kind == "text",
    }
    return [
        *(f"vertex{index}" for index in range(target.vertices)),
        *(f"color{index}" for index in range(colors)),
        *(name for names, wanted in offered.items() if wanted for name in names.split()),
    ]


def numbers(keyword: str, **settings: float) -> Line:
    return words(keyword, *map(number, settings.values())), settings


class ModeWriter:
    def __init__(self, dice: Dice, target: Object, lights: list[Object]) -> None:
        self.dice = dice
        self.target = target
        self.lights = lights
        self.properties = properties_of(dice, target)
        self.earlier: dict[str, list[Line]] = {}

    def add(self, properties: list[str], form: int | None = None) -> Mode:
        """Modes of one `form` set the very same channels."""
        lines = [self._line(name, form) for name in properties]
        settings = {channel: value for _, line in lines for channel, value in line.items()}
        mode = Mode(f"m{len(self.target.modes)}", [text for text, _ in lines], settings)
        self.target.modes.append(mode)
        return mode

    def _line(self, name: str, form: int | None) -> Line:
        earlier = self.earlier.setdefault(name, [])
        if earlier and form is None and self.dice.chance(0.15):
            return self.dice.choice(earlier)
        kind = name.rstrip("0123456789")
        variant = self.dice.randrange(60) if form is None else form
        makers: dict[str, Callable[[], Line]] = {
            "vertex": lambda: self._vertex(name[len(kind) :]),
            "color": lambda: self._color(name[len(kind) :]),
            "tex": lambda: self._texture(variant, may_drop=form is None),
            "blend": lambda: self._blend(variant),
            "shade": self._shade,
        }
        earlier.append(makers[kind]() if kind in makers else self._plain(kind))
        return earlier[-1]

    def _plain(self, kind: str) -> Line:
        dice = self.dice
        match kind:
            case "size":
                width, height = abs(dice.coordinate()), abs(dice.coordinate())
                mirrored = dice.tabled and dice.extreme and dice.chance(0.1)
                return numbers(kind, width=-width if mirrored else width, height=height)
            case "center":
                return numbers(kind, center_x=dice.coordinate(), center_y=dice.coordinate())
            case "angle" | "xangle" | "yangle":
                return numbers(kind, **{kind: dice.angle()})
            case "depth":
                return numbers(kind, depth=dice.coordinate())
            case "magni":
                return numbers(kind, magni=dice.magni())
            case "opacity":
                return numbers(kind, opacity=dice.choice((1.0, 0.0, round(dice.random(), 3), 0.5)))
            case "visible":
                shown = dice.chance(0.75)
                return "show" if shown else "hide", {kind: shown}
            case "pri":
                priority = dice.choice((0, 1, 2, 7, 9))
                return f"pri {priority}", {kind: priority}
            case "cull":
                culled = dice.chance(0.6)
                return "cull on" if culled else "cull off", {kind: culled}
            case "string":
                text = "".join(dice.choices(GLYPHS + "\n", k=dice.randint(0, self.target.chars)))
                return 'string "' + text.replace("\n", "\\n") + '"', {kind: text}
        word = dice.choice(
            {
                "flip": ["x", "y", "xy", "off"],
                "filter": ["nearest", "linear"],
                "align": ["left", "center", "right"],
                "font": [f'"{name}"' for name in FONTS],
                "palette": ["off", *(f'"{texture.name}"' for texture in PALETTED)],
            }[kind]
        )
        return f"{kind} {word}", {kind: word}

    def vertex_line(self, word: str, index: str) -> Line:
        """A new `vertex` or `color` line."""
        return self._vertex(index) if word == "vertex" else self._color(index)

    def _vertex(self, index: str) -> Line:
        x, y = self.dice.coordinate(), self.dice.coordinate()
        return f"vertex {index} ({number(x)}, {number(y)})", {f"x{index}": x, f"y{index}": y}

    def _color(self, index: str) -> Line:
        settings = {f"{color}{index}": self.dice.byte() for color in COLOR_CHANNELS}
        return f"color {index} {{{','.join(map(number, settings.values()))}}}", settings

    def _texture(self, variant: int, may_drop: bool) -> Line:
        dice = self.dice
        if may_drop and dice.chance(0.15):
            return "texoff", {"tex": None}
        lines: list[Line] = []
        if variant % 4:
            texture = dice.choice(PALETTED if "palette" in self.properties else TEXTURES)
            settings = {"tex": texture, "u": 0.0, "v": 0.0, "u_size": 1.0, "v_size": 1.0}
            if "size" not in self.properties and self.target.kind != "zoom":
                settings |= {"width": float(texture.width), "height": float(texture.height)}
            lines.append((f'tex "{texture.name}"', settings))
        if variant % 4 < 2:
            low, high = (-3, 3) if dice.extreme else (0, 1)
            u, v, width, height = (round(dice.uniform(low, high), 3) for _ in range(4))
            lines += [numbers("uv", u=u, v=v), numbers("uvsize", u_size=width, v_size=height)]
        merged = {channel: value for _, line in lines for channel, value in line.items()}
        return words(*(text for text, _ in lines)), merged

    def _blend(self, variant: int) -> Line:
        dice = self.dice
        if variant % 5 == 0 and dice.has("tilt"):
            source, destination = dice.randint(0, 256), dice.choice((256, dice.randint(0, 256)))
            return f"addalpha {source} {destination}", {
                "blend": ["Cd", "0", "FIX", "Cs"],
                "addalpha": True,
                "source": float(source),
                "fix": destination / 2,
            }
        if variant % 3 == 0 and dice.has("looks"):
            name = dice.choice(list(NAMED_BLENDS))
            return f"blend {name}", {"blend": NAMED_BLENDS[name], "addalpha": False}
        a, b, d = dice.choices(("Cs", "Cd", "0"), k=3)
        terms = [a, b, dice.choice(("As", "Ad", "FIX", "FIX")), d]
        text, fix = numbers(words("alpha", *terms), **({"fix": dice.byte()} if variant % 2 else {}))
        return text, {"blend": terms, "addalpha": False, **fix}

    def _shade(self) -> Line:
        dice = self.dice
        model = dice.choice(("gloss", "gloss", "diffuse", "diffuse", "off"))
        gain = dice.maybe(0.5 * (model == "gloss"), dice.choice((128, dice.randint(1, 200))))
        light = dice.maybe(0.6 * (model != "off"), dice.choice(self.lights))
        text = words("shade", model, gain, light and f'light "{light.name}"')
        return text, {"shade": (model, gain or 64, light)}
