"""What the objects look like on screen, as `morf trace` prints it."""

from dataclasses import dataclass

from . import space
from .approx import ONE, ZERO, Approx, Either
from .script import Object
from .state import COLOR_CHANNELS, MAX_COORDINATE, NORMAL_BLEND, State

HIDDEN = {"visible": False}
PRINTED = 1e-4  # the trace's own rounding
FACING = -1 / 1024
# Where offsets add up to more than this, a sum may saturate before its last term brings it back.
MAX_REACH = 500_000

Point = tuple[Approx, Approx]


@dataclass
class Frame:
    """What an object hands down to its children."""

    origin: space.Vector = (ZERO, ZERO, ZERO)
    rotation: space.Matrix | None = None
    scale: Approx = ONE
    opacity: Approx = ONE
    visible: bool = True
    reach: float = 0  # the scaled offsets so far, added up

    def at(self, x: Approx, y: Approx, z: Approx = ZERO) -> "Frame":
        offset = tuple(part * self.scale for part in (x, y, z))
        reach = self.reach + sum(abs(part.value) for part in offset)
        offset = space.turned(self.rotation, offset)
        if reach > MAX_REACH:
            offset = tuple(part.widened(reach - MAX_REACH) for part in offset)
        origin = tuple(base + part for base, part in zip(self.origin, offset))
        return Frame(origin, self.rotation, self.scale, self.opacity, self.visible, reach)

    @property
    def on_screen(self) -> list[Approx]:
        tolerance = max(self.reach / 1024, 1) / 16 + PRINTED
        return [part.saturated(MAX_COORDINATE).widened(tolerance) for part in self.origin[:2]]


def corners(x0: Approx, y0: Approx, x1: Approx, y1: Approx) -> list[Point]:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


class Scene:
    def __init__(self, states: dict[Object, State]) -> None:
        self.states = states
        self.own: dict[Object, Frame] = {}
        self.handed_down: dict[Object | None, Frame] = {None: Frame()}
        for target, state in states.items():
            self._place(target, state)

    def describe(self) -> dict[str, object]:
        return {target.name: self._describe(target, state) for target, state in self.states.items()}

    def _place(self, target: Object, state: State) -> None:
        outer = self.handed_down[target.parent]
        frame = self.own[target] = outer.at(state["x0"], state["y0"], state["depth"])
        frame.opacity *= state["opacity"]
        frame.visible &= state["visible"]
        if target.kind in ("spin", "pivot"):
            rotation = space.rotation_by(*(state[each] for each in ("xangle", "yangle", "angle")))
            frame.rotation = space.product(outer.rotation, rotation)
        self.handed_down[target] = Frame(
            frame.origin,
            frame.rotation if target.kind == "pivot" else outer.rotation,
            frame.scale * state["magni"],
            frame.opacity,
            frame.visible,
            frame.reach,
        )

    def _describe(self, target: Object, state: State) -> object:
        frame = self.own[target]
        if not frame.visible or (state.player and not state.player.cel):
            return HIDDEN
        shown = {"visible": True, "origin": frame.on_screen}
        if target.kind in ("empty", "pivot", "window"):
            return shown
        normal = space.turned(frame.rotation, (ZERO, ZERO, -ONE))
        shown["pri"] = min(state["pri"], 7)
        shown["colors"] = self._colors(target, state, normal)
        shown |= blending(state, frame.opacity)
        if target.kind == "text":
            shown["string"] = state["string"]
        else:
            shown["points"] = self._points(target, state)
            shown |= texturing(state)
        if not state["cull"]:
            return shown
        if normal[2].widened(1e-5).allows(FACING):
            return Either(shown, HIDDEN)
        return shown if normal[2].value < FACING else HIDDEN

    def _points(self, target: Object, state: State) -> list[list[Approx]]:
        if target.kind in ("sprite", "spin"):
            return [self.own[target].at(x, y).on_screen for x, y in rectangle(state)]
        points = [(state[f"x{index}"], state[f"y{index}"]) for index in range(target.vertices)]
        if target.kind in ("box", "zoom"):
            points = corners(*points[0], *points[1])
        outer = self.handed_down[target.parent]
        # The other vertices are reached from the origin, so they share in its saturation.
        doubt = max(self.own[target].reach - MAX_REACH, 0)
        spots = (outer.at(x, y, state["depth"]).on_screen for x, y in points)
        return [[part.widened(doubt) for part in spot] for spot in spots]

    def _colors(self, target: Object, state: State, normal: space.Vector) -> list[list[Approx]]:
        level = self._level(target, state, normal)
        if state["addalpha"]:
            level *= state["source"].times(1 / 256)
        factors = list(zip(COLOR_CHANNELS, (level, level, level, self.own[target].opacity)))
        count = target.vertices if target.kind in ("line", "lstrip") else 1
        return [
            [(state[f"{color}{vertex}"] * factor).widened(1) for color, factor in factors]
            for vertex in range(count)
        ]

    def _level(self, target: Object, state: State, normal: space.Vector) -> Approx:
        model, gain, light = state["shade"]
        if model == "off":
            return ONE
        ray = space.ray(self.own[light].origin, self.own[target].origin) if light else space.SUN
        level = space.gloss(normal, ray, gain) if model == "gloss" else space.diffuse(normal, ray)
        return level.times(1 / 256)


def rectangle(state: State) -> list[Point]:
    """A sprite's or a spin's corners about its origin."""
    left, top, width, height = ZERO, ZERO, state["width"], state["height"]
    if state.player:
        cel = state.player.cel
        left, top = map(Approx, cel.offset)
        width, height = Approx(cel.texture.width), Approx(cel.texture.height)
        left = -(left + width) if "x" in state["flip"] else left
        top = -(top + height) if "y" in state["flip"] else top
    left, top = left - state["center_x"], top - state["center_y"]
    left, top = left - state["anchor_x"] * width, top - state["anchor_y"] * height
    return corners(left, top, left + width, top + height)


def blending(state: State, opacity: Approx) -> dict[str, object]:
    blend = state["blend"]
    if blend:
        return {"blend": blend} | ({"fix": state["fix"].widened(1)} if blend[2] == "FIX" else {})
    if opacity.low >= 1:
        return {"blend": None}
    # Within a step of alpha, the picture is the same either way.
    return {"blend": Either(None, NORMAL_BLEND) if opacity.high > 1 - 1 / 256 else NORMAL_BLEND}


def texturing(state: State) -> dict[str, object]:
    texture = state.player.cel.texture if state.player else state["tex"]
    if not texture:
        return {"tex": None}
    edges = []
    for axis, start, texels in (("x", "u", texture.width), ("y", "v", texture.height)):
        pair = [state[start], state[start] + state[f"{start}_size"]]
        pair = [edge.widened(1 / 16 / texels + PRINTED) for edge in pair]
        edges.append(pair[::-1] if axis in state["flip"] else pair)
    (u0, u1), (v0, v1) = edges
    return {"tex": texture.name, "uv": [u0, v0, u1, v1]}
