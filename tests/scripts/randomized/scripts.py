"""Whole random scripts, each with a test "t" of random cues."""

import dataclasses
import re

from reference.script import (
    Action, Bind, Cel, Clip, Cue, Flipbook, Input, Object, Script, Track,
)  # fmt: skip

from .art import FONTS, GLYPHS, TEXTURES
from .dice import Dice
from .modes import ModeWriter
from .steps import TrackWriter, takes_time

VERTICES = {"line": 2, "box": 2, "zoom": 2, "window": 2}
EXPOSED_AS = {"vertex": "position", "color": "color", "tex": "tex", "visible": "visible"}


@dataclasses.dataclass
class Family:
    """One object, or a crowd of them that are built alike."""

    members: list[ModeWriter]
    owned: dict[str, list[str]] = dataclasses.field(default_factory=dict)  # by layer or input


class ScriptWriter:
    def __init__(self, seed: int, crowded: bool, tabled: bool) -> None:
        self.dice = dice = Dice(seed, crowded, tabled)
        self.script = Script(["screen 160 120", "reftri art"])
        self.families: list[Family] = []
        self.layers = ["main"] + [dice.name("layer") for _ in range(2) if dice.has("layers", 0.6)]
        if dice.has("text"):
            self.script.preamble += [
                f'font "{name}" "art/{name}.fnt" glyphs "{GLYPHS}"' for name in FONTS
            ]
        for _ in range(dice.randint(1, 2) if dice.has("flipbooks") else 0):
            self._add_flipbook()
        for _ in range(dice.randint(1, 3) if dice.has("inputs") else 0):
            start, chase = dice.maybe(0.6, dice.input_value()), dice.maybe(0.6, dice.ticks())
            self.script.inputs.append(Input(dice.name("input"), start, chase))
        sizes = [1] * dice.randint(1, 3 if crowded else 9)
        for _ in range(dice.randint(1, 2) if dice.has("crowd") else 0):
            size = dice.choice((8, 9, 16, 17, dice.randint(8, 40)))
            size = dice.choice((16, 32, 33, 45)) if tabled and crowded else size
            sizes.insert(dice.randint(1, len(sizes)), size)
        for size in sizes:
            self._add_family(size)
        self._add_binds()
        self._add_actions()
        self._add_cues()

    def _add_flipbook(self) -> None:
        dice = self.dice
        clips = []
        for index in range(dice.randint(1, 4)):
            cels = [
                Cel(dice.choice(TEXTURES), dice.ticks(), (dice.number(-9, 9), dice.number(-9, 9)))
                for _ in range(dice.randint(1, 4))
            ]
            ending = dice.choice(("end", "loop", "loop", "stop", "vanish"))
            clips.append(Clip(f"clip{index}", cels, dice.chance(0.3), ending))
            if ending == "loop":
                clips[-1].loops = dice.maybe(0.6, dice.randint(1, 3))
                clips[-1].loop_from = dice.maybe(0.5, dice.randrange(len(cels)))
        self.script.flipbooks.append(Flipbook(dice.name("book"), clips))

    def _new_object(self) -> Object:
        dice = self.dice
        kinds = "empty empty point line lstrip box sprite sprite sprite zoom spin spin".split()
        for feature, more in (
            ("looks", ["window"]),
            ("tilt", ["pivot"] * 3),
            ("text", ["text"] * 3),
        ):
            kinds += more * dice.has(feature)
        kind = dice.choice(kinds)
        strip = dice.randint(20, 40) if dice.chance(0.3) else dice.randint(2, 5)
        target = Object("", kind, strip if kind == "lstrip" else VERTICES.get(kind, 1))
        if kind == "text":
            target.chars = dice.randint(1, 14)
        if kind in ("sprite", "spin") and dice.has("flipbooks", 0.6):
            target.flipbook = dice.choice(self.script.flipbooks)
        return target

    def _add_family(self, size: int) -> None:
        dice, objects = self.dice, self.script.objects
        plain = dice.crowded and size > 1 and dice.chance(0.5)
        pattern = Object("", "sprite", 1) if plain else self._new_object()
        parents = [dice.maybe(0.75, dice.choice(objects[-4:] or [None])) for _ in range(3)]
        arrangement = dice.choice(("siblings", "siblings", "runs", "mixed", "chain"))
        arrangement = "siblings" if plain and dice.chance(0.7) else arrangement
        family = Family([])
        for index in range(size):
            parent = {
                "siblings": parents[0],
                "runs": parents[index * 2 // size],
                "mixed": dice.choice(parents),
                "chain": objects[-1] if index % 4 else parents[0],
            }[arrangement]
            lists = {"modes": [], "whens": [], "handlers": []}
            objects.append(dataclasses.replace(pattern, name=dice.name("o"), parent=parent, **lists))
            family.members.append(ModeWriter(dice, objects[-1], objects))
            family.members[-1].properties = family.members[0].properties
        if plain:
            self._make_plain(family)
        else:
            self._make_varied(family)
        self.families.append(family)

    def _make_plain(self, family: Family) -> None:
        """Sprites that only move, change colour and hide, for the compiler's fast path."""
        dice, leader = self.dice, family.members[0]
        leader.properties[:] = ["vertex0", "color0", "visible"]
        self._share_out(family)
        textures = dice.choice(([], TEXTURES[:3], TEXTURES[:-1]))
        look = dice.some(("pri", "blend", "filter"), 0.4)
        shared = leader.add(look)
        leader.target.modes.clear()
        for member in family.members:
            mode = member.add(["vertex0", "color0"])
            mode.include(shared.lines, shared.settings)
            if textures:
                texture = dice.choice(textures)
                mode.include([f'tex "{texture.name}"'], {"tex": texture})
            width, height = (dice.randint(1, 640) / 16 for _ in "xy")
            mode.include([f"size {width} {height}"], {"width": width, "height": height})

    def _make_varied(self, family: Family) -> None:
        dice = self.dice
        self._share_out(family)
        properties = family.members[0].properties
        needed = ("size", "font")
        first = [name for name in properties if name in needed or dice.chance(0.6)]
        form = dice.maybe(0.7, dice.randrange(60))
        for member in family.members:
            member.add(first, form)

    def _share_out(self, family: Family) -> None:
        """Gives each property one owner, or none."""
        dice, leader = self.dice, family.members[0]
        owners = [f"layer {name}" for name in self.layers * 3]
        owners += [f"input {source.name}" for source in self.script.inputs]
        names = leader.properties + ["clip"] * bool(leader.target.flipbook)
        kinds = {name: EXPOSED_AS.get(name.rstrip("0123456789")) for name in names}
        exposed = [kind for kind in EXPOSED_AS.values() if dice.has("expose", 0.2)]
        exposed = [kind for kind in exposed if kind in kinds.values()]
        for member in family.members:
            member.target.exposed = exposed
        if leader.target.vertices == 1 and "position" not in exposed and dice.has("motion", 0.2):
            names = ["x", "y", *names[1:]]
        liveliness = dice.choice((0.2, 0.5, 0.9))
        for name in names:
            favoured = name.startswith("vertex") or (dice.drilled and name.startswith("color"))
            busy = dice.chance(0.8 if favoured else liveliness)
            if busy and kinds.get(name) not in exposed:
                family.owned.setdefault(dice.choice(owners), []).append(name)

    def _add_binds(self) -> None:
        dice = self.dice
        for source in self.script.inputs:
            # The stops that the binds of each family have in common, and how far apart they lie.
            team: dict[int, tuple[list[int], int]] = {}
            stagger = dice.tabled and dice.chance(0.5)
            for family in self.families:
                owned = family.owned.get(f"input {source.name}", [])
                owned = [name for name in owned if name in family.members[0].properties]
                shows_number = "string" in owned and dice.chance(0.8)
                if shows_number:
                    owned.remove("string")
                for member in family.members:
                    if shows_number:
                        style = dice.choice(({}, {"digits": 3}, {"decimals": dice.randint(1, 3)}))
                        style = style if member.target.chars >= 5 else {}
                        source.binds.append(Bind(member.target, **style))
                    if owned:
                        values = sorted({dice.input_value() for _ in range(dice.randint(2, 4))})
                        form = dice.randrange(60)
                        if dice.tabled:
                            values, form = team.setdefault(id(family), (values, form))
                            values = [min(value + stagger * len(source.binds), 2**31 - 1) for value in values]
                            values = sorted(set(values))
                        stops = [(value, member.add(owned, form)) for value in values]
                        source.binds.append(Bind(member.target, stops))

    def _add_actions(self) -> None:
        dice, actions = self.dice, self.script.actions
        for layer in self.layers:
            actions += [Action(dice.name("action"), layer) for _ in range(dice.randint(1, 3))]
        dice.shuffle(actions)
        for action in actions:
            peers = [other.name for other in actions if other.layer == action.layer]
            groups = [
                self._tracks(family, action, peers) for family in dice.some(self.families, 0.7)
            ]
            action.tracks = [track for group in groups for track in group]
            if dice.chance(0.2):
                dice.shuffle(action.tracks)
            action.locked = dice.has("layers", 0.3)
            if dice.has("layers", 0.5) and any(takes_time(track.steps) for track in action.tracks):
                action.then = dice.choice(peers)

    def _tracks(self, family: Family, action: Action, peers: list[str]) -> list[Track]:
        dice, (leader, *others) = self.dice, family.members
        owned = family.owned.get(f"layer {action.layer}", [])
        parts = [owned]
        if dice.has("sharing", 0.3) and not dice.slow:
            parts = [owned] * dice.randint(2, 3)
        elif len(owned) > 1 and dice.chance(0.3):
            parts = [owned[::2], owned[1::2]]
        if dice.chance(0.2):
            others = others[: dice.randint(0, len(others))]
        tracks = []
        for part in parts:
            writer = TrackWriter(dice, leader, part, peers)
            steps, in_step = writer.steps(), dice.chance(0.5)
            if dice.drilled or (dice.crowded and dice.chance(0.6)):
                steps = writer.opening() + steps
            tracks.append(Track(leader.target, steps))
            own_ways = dice.choice((0, 0.1, 0.5, 1)) if dice.tabled and dice.crowded else 0
            for other in others:
                if own_ways and dice.chance(own_ways):
                    tracks.append(self._own_track(other, part, peers))
                else:
                    tracks.append(Track(other.target, writer.imitate(steps, other, in_step)))
        return tracks

    def _own_track(self, member: ModeWriter, owned: list[str], peers: list[str]) -> Track:
        writer = TrackWriter(self.dice, member, owned, peers)
        return Track(member.target, (writer.opening() if self.dice.drilled else []) + writer.steps())

    def _add_cues(self) -> None:
        dice, script = self.dice, self.script
        calls = sorted(set(re.findall(r'until call "(\w+)"', str(script))))
        characters = [target for target in script.objects if target.flipbook]
        verbs = ["play"] * 4 + ["request", "stop", "seek"] * dice.has("layers")
        verbs += ["input"] * 4 * bool(script.inputs) + ["raise", "lower"] * bool(calls)
        verbs += ["clip", "request clip"] * bool(characters)
        for _ in range(dice.randint(6, 12)):
            for verb in dice.choices(verbs, k=dice.choice((0, 1, 1, 2, 3))):
                if verb == "input":
                    cue = Cue(verb, (dice.choice(script.inputs).name,), dice.input_value())
                elif verb in ("raise", "lower"):
                    cue = Cue(verb, (dice.choice(calls),))
                elif verb.endswith("clip"):
                    target = dice.choice(characters)
                    cue = Cue(verb, (target.name, dice.choice(target.flipbook.clips).name))
                else:
                    ticks = dice.ticks() if verb == "seek" else None
                    cue = Cue(verb, (dice.choice(script.actions).name,), ticks)
                script.cues.append(cue)
            script.cues.append(Cue("wait", value=dice.ticks()))


def random_script(seed: int, crowded: bool = False, tabled: bool = False) -> Script:
    return ScriptWriter(seed, crowded, tabled).script
