"""A script as data. `str` of any part is its text, so the model needs no parser."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Iterable

# What a mode gives to channels, such as "x0", "red2", "angle" or "tex". Floats morph; anything
# else switches.
Settings = dict[str, Any]
Curve = tuple[float, float, float, float]


def number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def words(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def block(head: str, body: Iterable[object], end: str) -> str:
    lines = [f"    {line}" for part in body for line in str(part).split("\n")]
    return "\n".join([head, *lines, end])


def optional(keyword: str, value: str | float | None) -> str:
    if value is None:
        return ""
    return f'{keyword} "{value}"' if isinstance(value, str) else f"{keyword} {number(value)}"


def eased(ease: str | Curve | int | None) -> str:
    """From a curve's name, a curve, or a number of steps."""
    if isinstance(ease, int):
        return f"ease steps {ease}"
    if isinstance(ease, tuple):
        return f"ease ({', '.join(map(number, ease))})"
    return f"ease {ease}" if ease else ""


@dataclass(frozen=True)
class Texture:
    name: str
    width: int
    height: int


@dataclass
class Mode:
    name: str
    lines: list[str]
    settings: Settings

    def include(self, lines: list[str], settings: Settings) -> None:
        self.lines += lines
        self.settings |= settings

    def __str__(self) -> str:
        return words(f'mode "{self.name}"', *self.lines, "endmode")


@dataclass
class Cel:
    texture: Texture
    ticks: int
    offset: tuple[float, float] = (0, 0)

    def __str__(self) -> str:
        offset = any(self.offset) and words("offset", *map(number, self.offset))
        return words(f'cel "{self.texture.name}"', self.ticks, offset)


@dataclass
class Clip:
    name: str
    cels: list[Cel]
    locked: bool = False
    ending: str = "end"
    loops: int | None = None
    loop_from: int | None = None

    def __str__(self) -> str:
        ending = words(self.ending, self.loops, optional("from", self.loop_from))
        return words(f'clip "{self.name}"', self.locked and "locked", *self.cels, ending, "endclip")


@dataclass
class Flipbook:
    name: str
    clips: list[Clip]

    def __str__(self) -> str:
        return block(f'flipbook "{self.name}"', self.clips, "endbook")


@dataclass(eq=False)
class Object:
    name: str
    kind: str
    vertices: int
    parent: Object | None = None
    flipbook: Flipbook | None = None
    chars: int | None = None
    exposed: list[str] = field(default_factory=list)
    modes: list[Mode] = field(default_factory=list)
    sees_through: bool = False  # it has a "#..." colour with an alpha below ff
    body: list[Object | Bind] | None = None  # what stands in it besides modes
    is_nested: bool = False
    whens: list[When] = field(default_factory=list)
    handlers: list[Handler] = field(default_factory=list)

    def lineage(self) -> list[Object]:
        """Itself, and then its ancestors."""
        return [self, *(self.parent.lineage() if self.parent else [])]

    def __str__(self) -> str:
        declaration = words(
            f'obj "{self.name}" {self.kind}',
            self.kind == "lstrip" and f"vertex {self.vertices}",
            optional("chars", self.chars),
            not self.is_nested and optional("parent", self.parent and self.parent.name),
            optional("clips", self.flipbook and self.flipbook.name),
            self.exposed and words("expose", *self.exposed),
        )
        if self.body is not None:
            loose = self.modes[0].lines
            parts = [*loose[:1], *self.body, *self.modes[1:], *loose[1:]]
            parts += [*self.whens, *self.handlers]
            return block(declaration + " {", parts, "}")
        if not self.modes:
            return declaration
        return declaration + "\n" + block(f'status "{self.name}"', self.modes, "endstat")


@dataclass
class Wait:
    ticks: int

    def __str__(self) -> str:
        return f"wait {self.ticks}"


@dataclass
class Morf:
    """`set`, if it takes no time."""

    ticks: int
    mode: Mode
    turning: str | None = None
    ease: str | Curve | int | None = None

    def __str__(self) -> str:
        if not (self.ticks or self.turning or self.ease):
            return f'set "{self.mode.name}"'
        return words(f'morf {self.ticks} "{self.mode.name}"', self.turning, eased(self.ease))


@dataclass
class Signal:
    name: str

    def __str__(self) -> str:
        return f'signal "{self.name}"'


@dataclass
class ForceClip:
    clip: Clip

    def __str__(self) -> str:
        return f'clip "{self.clip.name}"'


@dataclass
class Motion:
    axis: str
    at: float | None = None
    vel: float | None = None
    bounce: float | None = None
    acc: float | None = None

    def __str__(self) -> str:
        parts = (optional(part, getattr(self, part)) for part in ("at", "vel", "bounce", "acc"))
        return words(self.axis, *parts)


@dataclass
class Until:
    """`subject` is "time", "call" or an axis."""

    subject: str
    value: Any
    of_speed: bool = False
    then: str | None = None

    def __str__(self) -> str:
        subject = words(self.subject, self.of_speed and "vel")
        return words("until", optional(subject, self.value), optional("then", self.then))


@dataclass
class Move:
    motions: list[Motion]
    untils: list[Until]

    def __str__(self) -> str:
        return block("move", self.motions + self.untils, "endmove")


@dataclass
class Repeat:
    count: int | None
    steps: list[Step]

    def __str__(self) -> str:
        return block(words("repeat", self.count), self.steps, "endrepeat")


Step = Wait | Morf | Signal | ForceClip | Move | Repeat


@dataclass
class Track:
    target: Object
    steps: list[Step]

    def __str__(self) -> str:
        return block(f'track "{self.target.name}"', self.steps, "trend")


@dataclass
class Action:
    name: str
    layer: str = "main"
    tracks: list[Track] = field(default_factory=list)
    locked: bool = False
    then: str | None = None

    def __str__(self) -> str:
        head = words(
            f'action "{self.name}"',
            self.layer != "main" and f'layer "{self.layer}"',
            self.locked and "locked",
            "loop" if self.then == self.name else optional("then", self.then),
        )
        return block(head, self.tracks, "actend")


@dataclass
class Bind:
    """With no stops, it shows the number."""

    target: Object
    stops: list[tuple[int, Mode]] = field(default_factory=list)
    digits: int | None = None
    decimals: int | None = None
    follows: str | None = None  # the input, if it stands in a body

    def __str__(self) -> str:
        stops = [f'{value} "{mode.name}"' for value, mode in self.stops]
        shown = ["number", optional("digits", self.digits), optional("decimals", self.decimals)]
        head = f'follow "{self.follows}"' if self.follows else f'bind "{self.target.name}"'
        return words(head, *(stops or shown))


@dataclass
class Input:
    name: str
    start: int | None = None
    chase: int | None = None
    binds: list[Bind] = field(default_factory=list)
    limits: tuple[int, ...] = ()
    wrap: int | None = None
    ease: str | Curve | int | None = None

    def __str__(self) -> str:
        head = words(
            f'input "{self.name}"',
            optional("start", self.start),
            self.limits and words("range", *map(str, self.limits)),
            optional("wrap", self.wrap),
            optional("chase", self.chase),
            eased(self.ease),
        )
        return block(head, [bind for bind in self.binds if not bind.follows], "endinput")


@dataclass
class Cue:
    verb: str
    names: tuple[str, ...] = ()
    value: int | None = None
    manner: str | None = None  # in a handler, "by" or "toggle"

    def __str__(self) -> str:
        value = self.value is not None and str(self.value)
        return words(self.verb, *(f'"{name}"' for name in self.names), self.manner, value)


@dataclass
class PressCue(Cue):
    """Its name is that of the object which lies there."""

    at: tuple[int, int] = (0, 0)

    def __str__(self) -> str:
        return f"press {self.at}"


@dataclass
class Condition:
    """`test` is a comparison of an input with the value, or a state of an object."""

    test: str
    subject: str | None
    value: int | None = None

    def __str__(self) -> str:
        subject = self.subject is not None and f'"{self.subject}"'
        return words(subject, self.test, self.value is not None and str(self.value))


@dataclass(eq=False)
class When:
    condition: Condition
    mode: Mode
    ticks: int = 0
    ease: str | Curve | int | None = None

    def __str__(self) -> str:
        return words("when", self.condition, f'"{self.mode.name}"', self.ticks, eased(self.ease))


@dataclass
class Handler:
    """With a value, its event is a comparison of an input."""

    event: str
    subject: str | None
    value: int | None = None
    cues: list[Cue] = field(default_factory=list)

    def __str__(self) -> str:
        event = self.event
        if self.value is not None:
            event = str(Condition(event, self.subject, self.value))
        elif event in ("signal", "end"):
            event = optional(event, self.subject)
        return words("on", event, *self.cues, "endon")


@dataclass
class SetCue(Cue):
    text: str = ""
    settings: Settings = field(default_factory=dict)

    def __str__(self) -> str:
        return words(super().__str__(), self.text)


@dataclass
class ScreenCue(Cue):
    size: tuple[int, int] = (1, 1)

    def __str__(self) -> str:
        return words(self.verb, *self.size)


@dataclass
class Script:
    preamble: list[str] = field(default_factory=list)
    flipbooks: list[Flipbook] = field(default_factory=list)
    objects: list[Object] = field(default_factory=list)
    inputs: list[Input] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    handlers: list[Handler] = field(default_factory=list)
    cues: list[Cue] = field(default_factory=list)
    # Only a script with lines of layout needs these.
    screen: tuple[int, int] | None = None
    font: Any = None

    def __str__(self) -> str:
        objects = [target for target in self.objects if not target.is_nested]
        parts = [*self.preamble, *self.flipbooks, *objects, *self.inputs, *self.actions]
        parts += self.handlers
        return "\n".join([*map(str, parts), block('test "t"', self.cues, "endtest"), ""])
