"""Tracks, actions and layers over time."""

from __future__ import annotations

import math
from typing import Iterator

from .approx import Approx
from .arranging import Arrangement
from .inputs import Gauge
from .morfing import Morfing, signed_sizes
from .moving import CHANNEL_OF_AXIS, Moving
from .script import Action, Cue, ForceClip, Morf, Move, Repeat, Script, Signal, Step, Track, Wait
from .state import State


def unrolled(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        if not isinstance(step, Repeat):
            yield step
            continue
        done = 0
        while done != step.count:
            yield from unrolled(step.steps)
            done += 1


def channels_of(steps: list[Step]) -> set[str]:
    channels: set[str] = set()
    for step in steps:
        if isinstance(step, Repeat):
            channels |= channels_of(step.steps)
        elif isinstance(step, Morf):
            channels |= step.mode.settings.keys()
        elif isinstance(step, Move):
            channels |= {CHANNEL_OF_AXIS.get(line.axis, line.axis) for line in step.motions}
    return channels


def shares_a_property(action: Action) -> bool:
    claims = [(track.target, each) for track in action.tracks for each in channels_of(track.steps)]
    return len(set(claims)) < len(claims)


class Waiting:
    def __init__(self, step: Wait) -> None:
        self.due = step.ticks

    def run(self, ticks: int) -> bool:
        self.due -= ticks
        return not self.due

    def leave(self) -> None:
        """A wait leaves nothing behind."""


class TrackRun:
    def __init__(self, track: Track, layout: Layout) -> None:
        self.layout = layout
        self.state = layout.states[track.target]
        self.steps = unrolled(track.steps)
        self.given: dict[str, Approx] = {}
        self.signed = signed_sizes(track.steps)
        self.then: str | None = None
        self.present = self._next_timed_step()

    def run(self, ticks: int) -> None:
        if self.present and self.present.run(ticks):
            self.then = self.present.then if isinstance(self.present, Moving) else None
            self.present = None if self.then else self._next_timed_step()

    def _next_timed_step(self) -> Waiting | Morfing | Moving | None:
        for step in self.steps:
            match step:
                case Wait() if step.ticks:
                    return Waiting(step)
                case Morf():
                    morfing = Morfing(step, self.state, self.given, self.signed)
                    if step.ticks:
                        return morfing
                    morfing.run(0)
                case Move():
                    return Moving(step, self.state, self.given, self.layout.raised)
                case Signal():
                    self.layout.signal(step.name)
                case ForceClip():
                    self.state.player.force(step.clip)
        return None


class Layer:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.action: Action | None = None
        self.tracks: list[TrackRun] = []
        self.tick_by_tick = False

    @property
    def due(self) -> float:
        if self.action and self.tick_by_tick:
            return 1
        return min((track.present.due for track in self.tracks if track.present), default=math.inf)

    def play(self, name: str) -> None:
        self.stop()
        self.action = self.layout.actions[name]
        self.tick_by_tick = shares_a_property(self.action)
        self.tracks = [TrackRun(track, self.layout) for track in self.action.tracks]
        self._follow_on()

    def stop(self) -> None:
        for track in self.tracks:
            if track.present:
                track.present.leave()
        self.action, self.tracks = None, []

    def run(self, ticks: int) -> None:
        for track in self.tracks:
            track.run(ticks)
        self._follow_on()

    def _follow_on(self) -> None:
        asked = [track.then for track in self.tracks if track.then]
        if asked:
            self.layout.happen("end", self.action.name)
            self.play(asked[0])
        elif self.action and not any(track.present for track in self.tracks):
            then = self.action.then
            self.layout.happen("end", self.action.name)
            self.stop()
            if then:
                self.play(then)


class Layout:
    def __init__(self, script: Script) -> None:
        self.tick = 0
        self.screen, self.font = script.screen, script.font
        self.signals: list[dict[str, object]] = []
        self.muted = False
        self.raised: set[str] = set()
        self.objects = {target.name: target for target in script.objects}
        self.states = {target: State(target) for target in script.objects}
        self.players = [state.player for state in self.states.values() if state.player]
        self.gauges = {source.name: Gauge(source, self.states) for source in script.inputs}
        self.actions = {action.name: action for action in script.actions}
        self.layers = {action.layer: Layer(self) for action in script.actions}

    @property
    def playing(self) -> list[str]:
        return [layer.action.name for layer in self.layers.values() if layer.action]

    @property
    def arranged(self) -> dict:
        """The states, with the places and sizes that layout gives. Language 1 is right to left."""
        if not self.screen:
            return self.states
        rtl = "language" in self.gauges and self.gauges["language"].goal == 1
        return Arrangement(self.states, self.screen, rtl, self.font).states

    def signal(self, name: str) -> None:
        if not self.muted:
            self.signals.append({"name": name, "tick": self.tick})
        self.happen("signal", name)

    def happen(self, event: str, subject: str | None = None) -> None:
        """For a layout that has handlers."""

    def advance(self, ticks: int) -> None:
        for gauge in self.gauges.values():
            gauge.run(ticks)
        runners = [*self.players, *self.layers.values()]
        while ticks:
            piece = int(min([ticks, *(runner.due for runner in runners)]))
            ticks -= piece
            self.tick += piece
            for runner in runners:
                runner.run(piece)

    def obey(self, cue: Cue) -> None:
        """Any cue but `wait`."""
        name = cue.names and cue.names[0]
        match cue.verb:
            case "screen":
                self.screen = cue.size
            case "play" | "request" | "stop" | "seek":
                self._direct(self.layers[self.actions[name].layer], cue)
            case "input":
                self.gauges[name].set(cue.value)
            case "set":
                self.states[self.objects[name]].take(cue.settings)
            case "raise":
                self.raised.add(name)
            case "lower":
                self.raised.discard(name)
            case "clip" | "request clip":
                player = self.states[self.objects[name]].player
                clip = next(clip for clip in player.book.clips if clip.name == cue.names[1])
                (player.force if cue.verb == "clip" else player.request)(clip)

    def _direct(self, layer: Layer, cue: Cue) -> None:
        name = cue.names[0]
        if cue.verb == "seek":
            self._seek(layer, name, cue.value)
        elif cue.verb == "stop":
            if name in self.playing:
                layer.stop()
        elif cue.verb == "play" or not (layer.action and layer.action.locked):
            layer.play(name)

    def _seek(self, layer: Layer, name: str, ticks: int) -> None:
        self.muted = True
        layer.play(name)
        while ticks:
            piece = int(min(ticks, layer.due))
            layer.run(piece)
            ticks -= piece
        layer.stop()
        self.muted = False
