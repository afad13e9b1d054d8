"""The present value of every channel of one object."""

from typing import Any

from .approx import ONE, ZERO, Approx
from .flipbook import Player
from .script import Mode, Object, Settings

COLOR_CHANNELS = ("red", "green", "blue", "alpha")
ANGLE_CHANNELS = ("angle", "xangle", "yangle")
NORMAL_BLEND = ["Cs", "Cd", "As", "Cd"]
MAX_COORDINATE = 16383

DEFAULTS: Settings = {
    **dict.fromkeys(("width", "height", "center_x", "center_y", "depth", "u", "v"), ZERO),
    **dict.fromkeys((*ANGLE_CHANNELS, "anchor_x", "anchor_y"), ZERO),
    **dict.fromkeys(("u_size", "v_size", "magni", "opacity"), ONE),
    **dict.fromkeys(("padding_x", "padding_y", "dock_x", "dock_y", "gap"), ZERO),
    **dict.fromkeys(("docked", "grow", "baseline"), False),
    **dict.fromkeys(("stack", "mirror"), None),
    **dict.fromkeys(("width_form", "height_form"), "px"),
    "fix": Approx(128),
    "source": Approx(256),
    "visible": True,
    "disabled": False,
    "pri": 0,
    "tex": None,
    "blend": None,
    "addalpha": False,
    "flip": "off",
    "cull": False,
    "shade": ("off", 64, None),
    "string": "",
    "palette": "off",
    "filter": "nearest",
    "align": "left",
}
CLAMPED_TO = {"opacity": 1, "fix": 255, "source": 256, **dict.fromkeys(COLOR_CHANNELS, 255)}


def in_range(channel: str, value: Approx) -> Approx:
    """What becomes of a number that an ease or a move carries too far."""
    kind = channel.rstrip("0123456789")
    if kind in CLAMPED_TO:
        return value.clamped(0, CLAMPED_TO[kind])
    if kind in ANGLE_CHANNELS:
        return value
    return value.saturated(64 if kind == "magni" else MAX_COORDINATE)


def changes_form(channel: str, before: Settings, after: Settings) -> bool:
    """Between pixels, `%` and `fit`, a size switches."""
    form = f"{channel}_form"
    return form in after and before[form] != after[form]


class State(dict[str, Any]):
    """Numbers are held as Approx."""

    def __init__(self, target: Object) -> None:
        super().__init__(DEFAULTS)
        for vertex in range(target.vertices):
            self.update({f"{axis}{vertex}": ZERO for axis in "xy"})
            self.update({f"{color}{vertex}": Approx(128) for color in COLOR_CHANNELS})
        if target.kind == "text" or target.sees_through:
            self["blend"] = NORMAL_BLEND
        # The speed and acceleration that each channel's last move left.
        self.momentum: dict[str, tuple[Approx, float]] = {}
        self.player = target.flipbook and Player(target.flipbook)
        if target.modes:
            self.take(target.modes[0].settings)

    def take(self, settings: Settings) -> None:
        for channel, value in settings.items():
            self[channel] = Approx(value) if isinstance(value, float) else value


def property_of(channel: str) -> str:
    """Only the blend has numbers that some of its lines leave alone."""
    return "blend" if channel in ("fix", "source", "addalpha") else channel


def rest_among(target: Object, modes: list[Mode]) -> Mode:
    """What a body's `rest` means in a track or a bind that has these other modes."""
    channels = {channel for mode in modes for channel in mode.settings}
    properties = set(map(property_of, channels)) | ({"u", "v"} if "tex" in channels else set())
    properties |= {"u_size", "v_size"} if "tex" in channels else set()
    channels |= {each for each in target.modes[0].settings if property_of(each) in properties}
    start = State(target)
    values = {channel: start[channel] for channel in sorted(channels)}
    return Mode("rest", [], {
        channel: float(value.value) if isinstance(value, Approx) else value
        for channel, value in values.items()
    })  # fmt: skip
