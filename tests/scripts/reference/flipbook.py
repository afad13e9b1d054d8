"""Which cel a character shows."""

import math

from .script import Cel, Clip, Flipbook


class Player:
    def __init__(self, book: Flipbook) -> None:
        self.book = book
        self.force(book.clips[0])

    def force(self, clip: Clip) -> None:
        self.clip = clip
        self.index = 0
        self.rounds = 0
        self.due: float = clip.cels[0].ticks

    def request(self, clip: Clip) -> None:
        refused = self.clip.ending == "vanish" if self.finished else self.clip.locked
        if not refused:
            self.force(clip)

    @property
    def finished(self) -> bool:
        return self.due == math.inf

    @property
    def cel(self) -> Cel | None:
        vanished = self.finished and self.clip.ending == "vanish"
        return None if vanished else self.clip.cels[self.index]

    def run(self, ticks: int) -> None:
        self.due -= ticks
        if self.due > 0:
            return
        clip = self.clip
        if self.index + 1 < len(clip.cels):
            self._show(self.index + 1)
        elif clip.ending in ("stop", "vanish"):
            self.due = math.inf
        elif clip.ending == "loop" and self.rounds + 1 != clip.loops:
            self.rounds += 1
            self._show(clip.loop_from or 0)
        else:
            self.force(self.book.clips[0])

    def _show(self, index: int) -> None:
        self.index = index
        self.due = self.clip.cels[index].ticks
