"""Where the lines of layout put each object, and how large they make it."""

import copy
import math
from dataclasses import dataclass

from .approx import ONE, ZERO, Approx, Either
from .script import Object
from .state import State

SIDES = ("width", "height")
BOXED = ("empty", "pivot", "window", "sprite", "text")
# A length this little short of a whole pixel may count as reaching it.
NEARLY = 1 / 64


def rounded_down(length: Approx) -> Approx:
    return Approx.between(math.floor(length.low + 1e-6), math.floor(length.high + NEARLY))


def largest(lengths: list[Approx]) -> Approx:
    lengths = lengths + [ZERO]
    return Approx.between(max(each.low for each in lengths), max(each.high for each in lengths))


def divided(length: Approx, by: Approx) -> Approx:
    return length * Approx.between(1 / by.high, 1 / by.low)


@dataclass
class Span:
    start: Approx
    length: Approx


@dataclass
class Metrics:
    """Of a font whose glyphs are all as wide, for strings that break anywhere."""

    advance: int
    line_height: int
    ascent: int


class Arrangement:
    def __init__(
        self, states: dict[Object, State], screen: tuple[int, int], rtl: bool, font: Metrics
    ) -> None:
        self.given, self.rtl, self.font = states, rtl, font
        self.states = {target: copy.copy(state) for target, state in states.items()}
        for axis in range(2):
            self._arrange(None, axis, Span(ZERO, Approx(screen[axis])), ZERO)

    def _children(self, parent: Object | None) -> list[Object]:
        return [target for target in self.given if target.parent is parent]

    def _stack(self, parent: Object | None) -> tuple[int, str, int] | None:
        """Its axis, `across` and `per`."""
        return parent and self.given[parent]["stack"]

    def _is_stacked(self, target: Object) -> bool:
        return bool(self._stack(target.parent)) and not self.given[target]["docked"]

    def _grows(self, target: Object, axis: int) -> bool:
        stacked = self._is_stacked(target)
        return stacked and self.given[target]["grow"] and self._stack(target.parent)[0] == axis

    def _is_mirrored(self, target: Object | None) -> bool:
        setting = target and self.given[target]["mirror"]
        if target and not setting:
            return self._is_mirrored(target.parent)
        return self.rtl and setting != "off"

    def _is_turned(self, target: Object) -> bool:
        in_a_mirror = self._is_stacked(target) and self._is_mirrored(target.parent)
        return self._is_mirrored(target) and (self.given[target]["docked"] or in_a_mirror)

    def _rows(self, parent: Object) -> list[list[Object]]:
        shown = [each for each in self._children(parent) if self.given[each]["visible"]]
        stacked = list(filter(self._is_stacked, shown))
        per = self._stack(parent)[2] or len(stacked) or 1
        return [stacked[first : first + per] for first in range(0, len(stacked), per)]

    def _text_length(self, target: Object, axis: int, width: Approx) -> Approx:
        string = self.given[target]["string"]
        count = len(string.choices[0] if isinstance(string, Either) else string)
        if not width.high:
            return Approx(self.font.line_height if axis else count * self.font.advance)
        width = largest([rounded_down(width), ONE])
        if not axis:
            return width
        fitting = (max(end // self.font.advance, 1) for end in (width.high, width.low))
        lines = (max(math.ceil(count / each), 1) for each in fitting)
        return Approx.between(*lines).times(self.font.line_height)

    def _length(self, target: Object, axis: int, size: Approx) -> Approx:
        """Of its box, if it has this size."""
        player = self.given[target].player
        if player:
            return Approx(getattr(player.cel.texture, SIDES[axis]) if player.cel else 0)
        if target.kind == "text":
            return self._text_length(target, axis, self.states[target]["width"] if axis else size)
        return size if target.kind in BOXED else ZERO

    def _natural(self, target: Object, axis: int) -> Approx:
        if self._grows(target, axis) or self.given[target][f"{SIDES[axis]}_form"] == "%":
            return ZERO
        return self._length(target, axis, self._size(target, axis, ZERO))

    def _content(self, parent: Object, axis: int) -> Approx:
        stack, gap = self._stack(parent), self.given[parent]["gap"]
        if not stack:
            shown = [each for each in self._children(parent) if self.given[each]["visible"]]
            return largest([self._natural(each, axis) for each in shown])
        rows = [[self._natural(each, axis) for each in row] for row in self._rows(parent)]
        if stack[0] == axis:
            return largest([sum(row, gap.times(len(row) - 1)) for row in rows])
        return sum(map(largest, rows), gap.times(max(len(rows) - 1, 0)))

    def _size(self, target: Object, axis: int, room: Approx) -> Approx:
        state = self.given[target]
        size, form = state[SIDES[axis]], state[f"{SIDES[axis]}_form"]
        if form == "%":
            return self._given_room(target, rounded_down(size.times(0.01) * room))
        if form == "fit" and target.kind != "text":
            padding = state[f"padding_{'xy'[axis]}"].times(2)
            return rounded_down(self._content(target, axis) * state["magni"] + padding)
        return size

    def _given_room(self, target: Object, room: Approx) -> Approx:
        return largest([room, ONE]) if target.kind == "text" else room

    def _share_out(self, parent: Object, axis: int, room: Approx, lengths: dict) -> None:
        gap = self.given[parent]["gap"]
        for row in self._rows(parent):
            growers = [each for each in row if self._grows(each, axis)]
            taken = sum((lengths[each] for each in row if each not in growers), ZERO)
            left = largest([room - taken - gap.times(len(row) - 1)])
            for each in growers:
                lengths[each] = rounded_down(rounded_down(left).times(1 / len(growers)))
                if each.kind in BOXED and not each.flipbook and (each.kind != "text" or not axis):
                    self.states[each][SIDES[axis]] = self._given_room(each, lengths[each])

    def _offsets(self, parent: Object, axis: int, room: Approx, lengths: dict) -> dict:
        (along, across, per), gap = self._stack(parent), self.given[parent]["gap"]
        offsets, top = {}, ZERO
        for row in self._rows(parent):
            thickest, next_start = largest([lengths[each] for each in row]), ZERO
            for each in row:
                spare = (thickest if per else room) - lengths[each]
                aligned = top + spare.times({"start": 0, "center": 0.5, "end": 1}[across])
                offsets[each] = next_start if along == axis else aligned
                next_start += lengths[each] + gap
            top += thickest + gap
        return offsets

    def _box(self, target: Object, axis: int, anchor: Approx) -> Span:
        state = self.states[target]
        length = self._length(target, axis, state[SIDES[axis]])
        if target.kind == "text":
            on_baseline = axis and state["baseline"]
            before = Approx(self.font.ascent) if on_baseline else rounded_down(anchor * length)
            return Span(-before, length)
        cel = state.player and state.player.cel
        return Span(Approx(cel.offset[axis] if cel else 0) - anchor * length, length)

    def _arrange(self, parent: Object | None, axis: int, inside: Span, swing: Approx) -> None:
        children, side, lengths = self._children(parent), SIDES[axis], {}
        for each in children:
            self.states[each][side] = self._size(each, axis, inside.length)
            lengths[each] = self._length(each, axis, self.states[each][side])
        offsets = {}
        if self._stack(parent):
            self._share_out(parent, axis, inside.length, lengths)
            offsets = self._offsets(parent, axis, inside.length, lengths)
        for each in children:
            self._place(each, axis, inside, offsets.get(each), swing)

    def _place(
        self, target: Object, axis: int, inside: Span, offset: Approx | None, swing: Approx
    ) -> None:
        state, name = self.states[target], "xy"[axis]
        anchor, dock, own = state[f"anchor_{name}"], state[f"dock_{name}"], state[f"{name}0"]
        box = unturned = self._box(target, axis, anchor)
        shift, is_turned = swing, not axis and self._is_turned(target)
        if is_turned:
            dock = ONE - dock
            state["anchor_x"] = ONE - anchor if target.kind in BOXED else anchor
            box = self._box(target, axis, state["anchor_x"])
        if state["docked"]:
            shift = rounded_down(inside.start + dock * inside.length)
        elif offset:
            if not axis and self._is_mirrored(target.parent):
                offset = inside.length - offset - box.length
            shift = rounded_down(inside.start + offset) - box.start
        for vertex in range(target.vertices):
            state[f"{name}{vertex}"] += shift - own.times(2 * is_turned)
        padding, magni = state[f"padding_{name}"], state["magni"]
        length = largest([box.length - padding.times(2)])
        own_inside = Span(divided(box.start + padding, magni), divided(length, magni))
        own_swing = divided(box.start - unturned.start, magni) if is_turned else ZERO
        self._arrange(target, axis, own_inside, own_swing)
