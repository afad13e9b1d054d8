"""Components: the text of `component` and `use`, and the plain script that those stand for."""

from __future__ import annotations

import copy
import re
from dataclasses import dataclass, field
from typing import Iterator

from .script import Cue, Move, Repeat, Script, Signal, Step, block, words

# A name in quotes, a number that stands by itself, or anything else.
TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|(?<![\w.])-?\d+(?:\.\d+)?(?![\w.])|\w+|.', re.DOTALL)


def all_steps(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if isinstance(step, Repeat):
            yield from all_steps(step.steps)


def copied(script: Script) -> Script:
    """Flipbooks stay outside the component, so all copies have the same."""
    shared = [*script.flipbooks, *(clip for book in script.flipbooks for clip in book.clips)]
    return copy.deepcopy(script, {id(part): part for part in shared})


def as_instance(script: Script, name: str) -> Script:
    """A copy with all that it declares or writes under the instance's name."""
    made = copied(script)

    def full(inner: str | None) -> str | None:
        return inner and (name if inner == script.objects[0].name else f"{name}.{inner}")

    for part in (*made.objects, *made.inputs, *made.actions):
        part.name = full(part.name)
    steps = {}
    for action in made.actions:
        action.layer, action.then = full(action.layer), full(action.then)
        steps |= {id(step): step for track in action.tracks for step in all_steps(track.steps)}
    untils = [until for step in steps.values() if isinstance(step, Move) for until in step.untils]
    for step in steps.values():
        if isinstance(step, Signal):
            step.name = full(step.name)
    for until in {id(until): until for until in untils}.values():
        until.then = full(until.then)
        if until.subject == "call":
            until.value = full(until.value)
    for cue in made.cues:
        cue.names = tuple(map(full, cue.names[:1])) + cue.names[1:]
    return made


@dataclass
class Use:
    """Of one variant of the component, or as an array of several."""

    name: str
    variants: list[int]
    is_array: bool = False

    def instances(self, within: str) -> list[tuple[str, int]]:
        if not self.is_array:
            return [(within + self.name, self.variants[0])]
        return [(f"{within}{self.name}[{k}]", each) for k, each in enumerate(self.variants)]


@dataclass
class Component:
    """Its variants are scripts whose texts differ only in numbers, which become its parameters."""

    name: str
    variants: list[Script]
    text: str = field(init=False)
    parameters: dict[str, tuple[str, ...]] = field(init=False)

    def __post_init__(self) -> None:
        texts = [TOKEN.findall(self._inside(variant)) for variant in self.variants]
        self.parameters, parts = {}, []
        for values in zip(*texts, strict=True):
            name = f"p{len(self.parameters)}"
            if len(set(values)) > 1:
                self.parameters[name] = values
            parts.append(f"${name}" if name in self.parameters else values[0])
        self.text = "".join(parts)

    @staticmethod
    def _inside(script: Script) -> str:
        return "\n".join(map(str, [*script.actions, script.objects[0], *script.inputs]))

    def use(self, use: Use) -> str:
        arguments = []
        for name, values in self.parameters.items():
            picks = [f"{values[each]} * (index = {k})" for k, each in enumerate(use.variants)]
            if use.is_array:
                arguments.append(f"{name} $({' + '.join(picks)})")
            elif values[use.variants[0]] != values[0]:
                arguments.append(f"{name} {values[use.variants[0]]}")
        count = use.is_array and f"count {len(use.variants)}"
        return words(f'use "{self.name}" "{use.name}"', count, f"({', '.join(arguments)})")

    def __str__(self) -> str:
        defaults = ", ".join(f"{name} {values[0]}" for name, values in self.parameters.items())
        return block(f'component "{self.name}" ({defaults})', [self.text], "endcomponent")


@dataclass
class Assembly(Script):
    """To the model it is a plain script, which `str` writes with components."""

    written: list[object] = field(default_factory=list)

    def add(self, component: Component, name: str, variant: int) -> list[Cue]:
        """Gives the cues that the variant has, for this instance."""
        instance = as_instance(component.variants[variant], name)
        self.objects += instance.objects
        self.inputs += instance.inputs
        self.actions += instance.actions
        return instance.cues

    def __str__(self) -> str:
        parts = [*self.preamble, *self.flipbooks, *self.written]
        return "\n".join([*map(str, parts), block('test "t"', self.cues, "endtest"), ""])
