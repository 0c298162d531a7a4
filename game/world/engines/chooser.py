"""When to jump and when to step. It reads no clock: it is told how long things took.

A stepper's pace is steady, so it can be measured. Nothing tells in advance whether HashLife will be quicker,
so that is tried with the real world, on credit. What it gains against the stepper's pace adds to the credit,
and what it loses comes off. Stepping earns a little credit, and some is lent against the run ahead.
"""

_SHARE = 0.05  # of the time spent stepping, and of the run ahead
_FIRST_STAKE, _LARGEST_STAKE = 0.05, 4.0  # seconds of credit that a try needs; each that fails doubles them
_FIRST_LOAN, _SECOND_LOAN = 0.15, 2.0  # the most seconds
_HOARD = 0.5  # the most seconds of its gains that HashLife keeps
_CLOSE = 4  # HashLife gains speed as it learns, so within this of the stepper's pace it may yet win
_TO_LEARN = 20  # the time that a large machine is given, in lengths of a copy
_SHORTEST_JUMP = 16
_REST = 50  # between checks or looks that nothing calls for, in lengths of one
_COUNTLESS = 10**18
# Guesses, in seconds: a stepper's generation, and a copy from one engine to the other.
_EMPTY_PACE, _PACE_A_CELL = 15e-6, 4e-9
_EMPTY_COPY, _COPY_A_CELL = 0.005, 0.2e-6


class EngineChooser:
    def __init__(self, population: int, is_jumping: bool = False) -> None:
        self.population = population  # roughly
        self._pace = _EMPTY_PACE + _PACE_A_CELL * min(population, _COUNTLESS)  # the stepper's, a generation
        self._credit = _TO_LEARN * self._copying if is_jumping else 0.0  # a tree has no stepper to go back to
        self._stake, self._loans = _FIRST_STAKE, 0
        self._seconds, self._gained = 0.0, 0  # lately, by the engine that has the world
        self._in_flight = 0.0  # of those seconds, the ones on a jump that has not landed
        self._doubt = 0.0  # earlier seconds in which HashLife won narrowly, by a pace that may be out of date
        self._next_look = self._check_seconds = 0.0

    def stepped(self, seconds: float, generations: int) -> None:
        self._credit += _SHARE * seconds
        self._next_look -= seconds
        self._note(seconds, generations)
        if self._gained:
            self._pace = self._seconds / self._gained
            if self._seconds > 0.05:
                self.changed()

    def jumped(self, seconds: float, generations: int) -> None:
        most = max(self._credit, self._stake + _HOARD)
        self._credit = min(self._credit + self._stepping(generations) - seconds, most)
        self._note(seconds, generations)
        self._in_flight = 0.0 if generations else self._in_flight + seconds
        if self._credit == most and not self._is_check_due:  # old gains must not hide a turn to chaos
            self._doubt += self._seconds * self._is_close
            self.changed()

    def would_lend(self, remaining: int) -> bool:
        """Whether the run ahead is worth the first loan, if the pattern is orderly."""
        is_long = remaining >= _SHORTEST_JUMP and self._stepping(remaining) > 2 * self._price
        return is_long and not self._loans and self._next_look <= 0

    def looked(self, is_orderly: bool, remaining: int) -> None:
        self._next_look = _REST / 10 * self._copying
        if is_orderly:
            to_learn = min(_SHARE * self._stepping(remaining), _TO_LEARN * self._copying)
            self._credit, self._loans = max(self._credit, self._price, _FIRST_LOAN, to_learn), 1
        else:
            self._stake = max(self._stake, _CLOSE * self._copying)

    def should_jump(self, remaining: int) -> bool:
        return remaining >= _SHORTEST_JUMP and self._credit >= self._price

    def should_check(self) -> bool:
        """Whether to measure the stepper's pace, while HashLife has the world."""
        if self._seconds < self._copying:
            return False
        if self._credit < -_FIRST_LOAN * bool(self._in_flight):  # a jump gets a little longer to land
            return self._seconds > self._gained * _EMPTY_PACE  # or else no stepper is so quick
        return self._is_check_due and self._seconds > _FIRST_LOAN

    def checked(self, pace: float | None, seconds: float, remaining: int = 0) -> bool:
        """Whether the stepper takes over. It has no pace if it had no room, or got nowhere."""
        self._pace, self._check_seconds, self._doubt = pace or self._pace, seconds, 0.0
        stepping, jumping = self._stepping(self._gained), self._seconds
        if self._in_flight < jumping / 2:
            jumping -= self._in_flight
        is_quicker = pace is not None and stepping < jumping
        loan = min(_SHARE * self._stepping(remaining), _SECOND_LOAN)
        is_promising = _CLOSE * stepping > jumping or loan == _SECOND_LOAN
        if is_quicker and self._loans < 2 and is_promising and loan > self._copying:
            self._credit, self._loans, is_quicker = max(loan, _FIRST_LOAN), 2, False
        elif is_quicker:
            self._credit, self._stake = -seconds, min(2 * self._stake, _LARGEST_STAKE)
        else:
            self._credit = max(self._credit, _HOARD, _REST / 10 * seconds)
        self.changed()
        return is_quicker

    @property
    def patience(self) -> float:
        """The most seconds to time a stepper for: what HashLife has had."""
        return max(self._seconds, _FIRST_STAKE)

    def changed(self) -> None:
        self._seconds, self._gained, self._in_flight = 0.0, 0, 0.0

    def _note(self, seconds: float, generations: int) -> None:
        self._seconds += seconds
        self._gained = min(self._gained + generations, _COUNTLESS)

    def _stepping(self, generations: int) -> float:
        return min(generations, _COUNTLESS) * self._pace

    @property
    def _is_close(self) -> bool:
        return _CLOSE * self._seconds > self._stepping(self._gained)

    @property
    def _is_check_due(self) -> bool:
        return self._doubt + self._seconds * self._is_close > _REST * max(
            self._check_seconds, 4 * self._copying
        )

    @property
    def _copying(self) -> float:
        return _EMPTY_COPY + _COPY_A_CELL * min(self.population, _COUNTLESS)

    @property
    def _price(self) -> float:
        return self._stake + self._copying
