"""A loaded action gives the poses and signals of the same action in code."""

import random

from harness import ScriptTest, seeds

TROUPES, TICKS = 16, 400
SHARES = [(["x", "y"], ["depth", "angle", "xangle", "yangle"]), (["x"], ["y", "angle"], ["yangle"])]
OVERLAPS = [(["x", "y"], ["x"], ["y", "angle"]), (["angle", "depth"], ["angle"], ["depth", "x"])]
BEZIERS = ["ease in", "ease back", "ease (0.9, -2, 0.1, 3)"]


class Troupe:
    """Two pivots with a dot each, and three random actions that lead to each other."""

    def __init__(self, dice: random.Random, name: str, eased: bool, overlaps: bool) -> None:
        self.dice, self.name, self.eased, self.overlaps = dice, name, eased, overlaps
        self.modes: dict[str, list[str]] = {f"{name}a": [], f"{name}b": []}
        self.actions = [self.action(index) for index in range(3)]

    def number(self, channel: str) -> float:
        return self.dice.randint(-2400, 2400) / (1 if "angle" in channel else 40)

    def mode(self, actor: str, channels: list[str]) -> str:
        name = f"m{len(self.modes[actor])}"
        lines = " ".join(f"{channel} {self.number(channel)}" for channel in channels)
        self.modes[actor].append(f"mode {name} {lines} endmode")
        return name

    def move(self, channels: list[str]) -> str:
        dice, lines, untils = self.dice, [], []
        for channel in dice.sample(channels, dice.randint(1, len(channels))):
            word, start = "z" if channel == "depth" else channel, f"at {self.number(channel)}"
            speed = dice.choice(["", f"vel {dice.randint(-300, 300)}", "bounce 0.6"])
            acc = dice.choice(["", f"acc {dice.randint(-2000, 2000)}"])
            lines.append(f"{word} {dice.choice(['', start])} {speed} {acc}")
            # An eased morf that is cut short would turn a small error into another tick.
            if not self.eased:
                untils.append(dice.choice([f"until {word} 5", f"until {word} vel 0"]))
        untils += [f"until time {dice.randint(0, 60)}"] + ['until call "now"'] * dice.randint(0, 1)
        dice.shuffle(untils)
        if dice.random() < 0.2 and not self.eased:
            untils[0] += f' then "{self.name}{dice.randrange(3)}"'
        return f"move {' '.join(lines + untils)} endmove"

    def step(self, actor: str, channels: list[str], depth: int) -> str:
        dice = self.dice
        kind = dice.choice(["wait", "set", "morf", "morf", "move", "signal", "repeat"])
        if kind == "set":
            return f"set {self.mode(actor, channels)}"
        if kind == "morf":
            options = [dice.choice(["", "ease steps 3"] + BEZIERS * self.eased)]
            options += [dice.choice(["", "left", "direct"])] * ("angle" in channels)
            options += [dice.choice(["", "via (30, -40) (-9, 20)"])] * (channels == ["x", "y"])
            return f"morf {dice.randint(1, 50)} {self.mode(actor, channels)} {' '.join(options)}"
        if kind == "move" and not self.overlaps:
            return self.move(channels)
        if kind == "signal":
            return f'signal "{self.name}{dice.randrange(3)}"'
        if kind == "repeat" and depth < 2:
            return f"repeat {dice.randint(1, 3)} {self.steps(actor, channels, depth + 1)} endrepeat"
        return f"wait {dice.randint(1, 20)}"

    def steps(self, actor: str, channels: list[str], depth: int = 0) -> str:
        return " ".join(self.step(actor, channels, depth) for _ in range(self.dice.randint(1, 3)))

    def action(self, index: int) -> tuple[str, str]:
        dice = self.dice
        tracks = [
            f'track "{actor}" {self.steps(actor, channels)} trend'
            for actor in dice.sample(list(self.modes), dice.randint(1, 2))
            for channels in dice.choice(OVERLAPS if self.overlaps else SHARES)
        ]
        dice.shuffle(tracks)
        tracks.append(f'track "{self.name}a" wait 1 trend')
        ending = dice.choice(["", "loop", f'then "{self.name}{dice.randrange(3)}"'])
        return f'action "{self.name}{index}" {ending}', "\n".join(tracks) + " actend"

    def text(self, loaded: bool) -> str:
        lines = []
        for actor, modes in self.modes.items():
            lines.append(f'obj "{actor}" pivot {"expose motion" * loaded} {{ {" ".join(modes)}')
            lines.append(f'obj "{actor}_dot" point {{ at (3, 4) }} }}')
        for heading, tracks in self.actions:
            lines += [heading, "loaded" if loaded else f'layer "{self.name}"', tracks]
        return "\n".join(lines)


def script(troupes: list[Troupe], loaded: bool) -> str:
    starts = [f'{"perform" if loaded else "play"} "{troupe.name}0"' for troupe in troupes]
    calls = 'wait 90 raise "now" wait 5 lower "now" ' * (TICKS // 95)
    parts = [troupe.text(loaded) for troupe in troupes]
    return "\n".join([*parts, 'test "t"', *starts, calls, "endtest"])


def signals(frame: dict) -> list[dict]:
    """In order within each troupe."""
    return sorted(frame["signals"], key=lambda signal: signal["name"][:-1])


class Loaded(ScriptTest):
    def test_random_actions_are_the_same_both_ways(self):
        for seed in seeds(2):
            with self.subTest(seed=seed):
                self.compare(seed)

    def compare(self, seed):
        dice = random.Random(seed)
        troupes = [Troupe(dice, f"t{i}_", eased=i % 4 == 0, overlaps=i % 4 == 1) for i in range(TROUPES)]
        in_code = self.trace(self.write("code.morf", script(troupes, False)), 1)
        source = self.write("loaded.morf", script(troupes, True))
        loaded = self.trace(source, 1)
        self.assertEqual(len(in_code), len(loaded))
        self.assertTrue(any(frame["signals"] for frame in loaded))
        eased = tuple(troupe.name for troupe in troupes if troupe.eased)
        for wanted, got in zip(in_code, loaded):
            self.assertEqual(wanted["playing"], got["playing"], got["tick"])
            self.assertEqual(signals(wanted), signals(got))
            for name, place in wanted["objects"].items():
                limit = 0.004 * 400 if name.startswith(eased) else 1 / 16
                for a, b in zip(place["origin"], got["objects"][name]["origin"]):
                    self.assertAlmostEqual(a, b, delta=limit, msg=(got["tick"], name))
        by_tick = {frame["tick"]: frame["objects"] for frame in loaded}
        for frame in self.trace(source, 37):
            self.assertEqual(by_tick[frame["tick"]], frame["objects"])
