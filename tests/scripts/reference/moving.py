"""A `move` under way."""

import math

from .approx import ZERO, Approx, Undecided
from .morfing import TURN
from .script import Motion, Move, Until
from .state import ANGLE_CHANNELS, State, in_range

TICKS_PER_SECOND = 300
NEAR = 1 / 256
# Decisions that hang on less than this are left to the implementation's rounding.
ROUNDING = 1e-4
MAX_SPEED = 32767
CHANNEL_OF_AXIS = {"x": "x0", "y": "y0", "z": "depth"}


class Flight:
    """One channel: p + v t + a t² / 2."""

    def __init__(self, motion: Motion, state: State) -> None:
        self.channel = CHANNEL_OF_AXIS.get(motion.axis, motion.axis)
        self.bounces = motion.bounce is not None
        speed, acceleration = state.momentum.get(self.channel, (ZERO, 0.0))
        if motion.vel is not None:
            speed = Approx(motion.vel)
        if motion.bounce is not None:
            speed = speed.times(-motion.bounce).saturated(MAX_SPEED)
        self.start = state[self.channel] if motion.at is None else Approx(motion.at)
        self.start_speed = speed
        self.acceleration = acceleration if motion.acc is None else motion.acc
        self.position, self.speed = self.start, speed

    def go_to(self, ticks: int) -> None:
        time = ticks / TICKS_PER_SECOND
        gained = self.acceleration * time
        self.position = self.start + self.start_speed.times(time) + Approx(gained * time / 2)
        self.speed = self.start_speed + Approx(gained)
        excess = abs(self.speed.value) - MAX_SPEED
        if excess > 0:
            self.position = self.position.widened(excess * time)
            self.speed = self.speed.saturated(MAX_SPEED)


class Watch:
    """An `until` on a position or a speed."""

    def __init__(self, until: Until, flight: Flight) -> None:
        self.until = until
        self.flight = flight
        self.side = self._present_side()
        if not self.side and not until.of_speed and flight.bounces and flight.acceleration:
            self.side = -1 if flight.acceleration > 0 else 1

    def holds(self) -> bool:
        side = self._present_side()
        self.side = self.side or side
        return side != self.side

    def land(self) -> None:
        flight, value = self.flight, Approx(self.until.value)
        if self.until.of_speed:
            flight.speed = value
            return
        gained = (value - flight.start).times(2 * flight.acceleration)
        square = flight.start_speed * flight.start_speed + gained
        speed = Approx.between(math.sqrt(max(square.low, 0)), math.sqrt(max(square.high, 0)))
        flight.position = value
        flight.speed = speed.times(-self.side).saturated(MAX_SPEED)

    def _present_side(self) -> int:
        quantity = self.flight.speed if self.until.of_speed else self.flight.position
        distance = quantity.value - self.until.value
        if abs(abs(distance) - NEAR) < quantity.slack + ROUNDING:
            raise Undecided(f"`{self.until}` is at the edge of holding")
        return 0 if abs(distance) < NEAR else 1 if distance > 0 else -1


class Moving:
    def __init__(
        self, step: Move, state: State, given: dict[str, Approx], raised: set[str]
    ) -> None:
        self.step = step
        self.state = state
        self.given = given
        self.raised = raised
        self.elapsed = 0
        self.then: str | None = None
        self.flights = {motion.axis: Flight(motion, state) for motion in step.motions}
        self.watches = {
            index: Watch(until, self.flights[until.subject])
            for index, until in enumerate(step.untils)
            if until.subject in self.flights
        }
        self._store()

    @property
    def due(self) -> float:
        waits = (
            max(until.value - self.elapsed, 1) if until.subject == "time" else 1
            for until in self.step.untils
        )
        return min(waits, default=math.inf)

    def run(self, ticks: int) -> bool:
        """Returns whether it has ended."""
        self.elapsed += ticks
        for flight in self.flights.values():
            flight.go_to(self.elapsed)
        for index, until in enumerate(self.step.untils):
            if self._holds(index, until):
                if index in self.watches:
                    self.watches[index].land()
                self.then = until.then
                self._store()
                self.leave()
                return True
        self._store()
        return False

    def leave(self) -> None:
        """Brings angles within one turn."""
        for flight in self.flights.values():
            # Unless a later track has had the last word.
            if flight.channel in ANGLE_CHANNELS and self.state[flight.channel] is flight.position:
                angle = Approx(round(flight.position.value, 8) % TURN, flight.position.slack)
                margin = min(angle.value, TURN - angle.value)
                if (margin or angle.slack) and margin < angle.slack + ROUNDING:
                    raise Undecided("a move leaves an angle at the edge of a turn")
                self.state[flight.channel] = self.given[flight.channel] = angle

    def _holds(self, index: int, until: Until) -> bool:
        if until.subject == "time":
            return self.elapsed >= until.value
        if until.subject == "call":
            return until.value in self.raised
        return self.watches[index].holds()

    def _store(self) -> None:
        for flight in self.flights.values():
            channel = flight.channel
            self.state[channel] = self.given[channel] = in_range(channel, flight.position)
            self.state.momentum[channel] = flight.speed, flight.acceleration
