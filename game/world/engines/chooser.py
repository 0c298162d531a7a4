"""Decides when the plane should jump with HashLife, and when it should step every generation.

A stepper is an engine that computes every generation. Its pace is steady, so it can be measured. Nothing
tells in advance whether HashLife will be quicker, so it is tried on the real world, with a credit of seconds
that it may waste. The time that it saves against the stepper adds to the credit, and the time that it loses
comes off. Stepping earns a little credit. If many generations remain, extra credit (a "loan") is given, at
most twice. When the credit is spent, a stepper is timed on a copy of the world (a "check"), and the quicker
engine goes on.

A busy computer must not sway the choice, so the chooser's seconds are nominal: those of a typical computer at
rest. HashLife counts its work in them. A stepper has to be timed, so its pace is the best of several timings,
divided by how slowly this computer usually does HashLife's counted work. The chooser reads no clock.
"""

from collections import deque

_TRIAL_SHARE = 0.05  # HashLife may risk this share of the time spent stepping, and of the run ahead.
# A trial of HashLife needs this much credit. Each trial that fails doubles it.
_FIRST_TRIAL_SECONDS, _MAX_TRIAL_SECONDS = 0.05, 4.0
_FIRST_LOAN_SECONDS, _MAX_SECOND_LOAN_SECONDS = 0.15, 2.0
_MAX_CREDIT_SECONDS = 0.5  # HashLife keeps only this much of the time that it saves.
# HashLife speeds up as its cache fills, so within this factor of the stepper it may yet win.
_CLEAR_LEAD_FACTOR = 4
_WARM_UP_COPIES = 20  # HashLife may spend this many times `_copy_seconds` on filling its cache.
_MIN_JUMP_GENERATIONS = 16
_CHECK_SPACING = 50  # Routine checks are spaced at this many times their own cost.
_MAX_COUNT = 10**18  # Larger counts are cut down to this, so that they fit a float.
_TIMINGS_KEPT = 9
_MIN_TIMED_SECONDS = 0.005  # Less of HashLife's work says little about the computer's speed.
# These estimate the cost of a stepper's generation, and of a copy from one engine to the other.
_STEP_SECONDS, _STEP_SECONDS_PER_CELL = 15e-6, 4e-9
_COPY_SECONDS, _COPY_SECONDS_PER_CELL = 0.005, 0.2e-6


class EngineChooser:
    def __init__(self, population: int, is_jumping: bool = False) -> None:
        self.population = population  # An estimate is enough.
        self._estimated_pace = _STEP_SECONDS + _STEP_SECONDS_PER_CELL * min(population, _MAX_COUNT)
        self._paces: deque[float] = deque(maxlen=3)  # These are the stepper's real seconds for a generation.
        # A slowness is real seconds divided by nominal ones. The median of the last few is used.
        self._slowness, self._slownesses = 1.0, deque([1.0, 1.0], maxlen=_TIMINGS_KEPT)
        self._untimed_seconds = self._untimed_real_seconds = 0.0  # These will give the next slowness.
        # A world that starts in HashLife has earned no credit by stepping, so it is given some.
        self._credit = _WARM_UP_COPIES * self._copy_seconds if is_jumping else 0.0
        self._trial_seconds, self._loans = _FIRST_TRIAL_SECONDS, 0
        # These are the recent totals of the engine in use.
        self._seconds, self._generations = 0.0, 0
        self._unfinished_seconds = 0.0  # This part of those seconds went on a jump that has not ended.
        # HashLife has had no clear lead for this long, since the last check.
        self._undecided_seconds = 0.0
        self._seconds_to_next_loan = self._check_seconds = 0.0

    def record_steps(self, real_seconds: float, generations: int) -> None:
        seconds = real_seconds / self._slowness
        self._credit += _TRIAL_SHARE * seconds
        self._seconds_to_next_loan -= seconds
        self._add_to_totals(seconds, generations)
        if self._generations and self._seconds > _MIN_TIMED_SECONDS:
            self._paces.append(self._seconds * self._slowness / self._generations)
            self.reset_totals()

    def record_jumps(self, real_seconds: float, generations: int, seconds: float) -> None:
        """Record a slice of HashLife's work, which it counted as `seconds`."""
        self._update_slowness(real_seconds, seconds)
        max_credit = max(self._credit, self._trial_seconds + _MAX_CREDIT_SECONDS)
        self._credit = min(self._credit + self._seconds_to_step(generations) - seconds, max_credit)
        self._add_to_totals(seconds, generations)
        self._unfinished_seconds = 0.0 if generations else self._unfinished_seconds + seconds
        # Forget the totals, or earlier savings would hide it if HashLife became slow.
        if self._credit == max_credit and not self._is_check_due:
            self._undecided_seconds += self._recent_undecided_seconds
            self.reset_totals()

    def is_loan_worthwhile(self, remaining: int) -> bool:
        """Return whether the run ahead is worth the first loan, provided that the pattern is repetitive."""
        is_long = (
            remaining >= _MIN_JUMP_GENERATIONS and self._seconds_to_step(remaining) > 2 * self._trial_cost
        )
        return is_long and not self._loans and self._seconds_to_next_loan <= 0

    def consider_loan(self, is_repetitive: bool, remaining: int) -> None:
        """Make the first loan if the pattern is repetitive. If it is not, make a trial cost more."""
        self._seconds_to_next_loan = _CHECK_SPACING / 10 * self._copy_seconds
        if is_repetitive:
            warm_up = min(
                _TRIAL_SHARE * self._seconds_to_step(remaining), _WARM_UP_COPIES * self._copy_seconds
            )
            self._credit, self._loans = max(self._credit, self._trial_cost, _FIRST_LOAN_SECONDS, warm_up), 1
        else:
            self._trial_seconds = max(self._trial_seconds, _CLEAR_LEAD_FACTOR * self._copy_seconds)

    def should_jump(self, remaining: int) -> bool:
        return remaining >= _MIN_JUMP_GENERATIONS and self._credit >= self._trial_cost

    def should_check(self) -> bool:
        """Return whether to measure the stepper's pace now, while HashLife is in use."""
        if self._seconds < self._copy_seconds:
            return False
        # An unfinished jump gets a little longer.
        if self._credit < (-_FIRST_LOAN_SECONDS if self._unfinished_seconds else 0):
            # There is no need to check if HashLife beats even the quickest possible stepper.
            return self._seconds > self._generations * _STEP_SECONDS
        return self._is_check_due and self._seconds > _FIRST_LOAN_SECONDS

    def record_check(self, pace: float | None, real_seconds: float, remaining: int = 0) -> bool:
        """Record the stepper's real seconds for a generation, and return whether it should take over.

        The pace is None if the stepper ran out of memory, or completed no generation.
        """
        if pace:
            self._paces.clear()
            self._paces.append(pace)
        seconds = real_seconds / self._slowness
        self._check_seconds, self._undecided_seconds = seconds, 0.0
        stepping, jumping = self._seconds_to_step(self._generations), self._seconds
        if self._unfinished_seconds < jumping / 2:
            jumping -= self._unfinished_seconds
        is_quicker = pace is not None and stepping < jumping
        loan = min(_TRIAL_SHARE * self._seconds_to_step(remaining), _MAX_SECOND_LOAN_SECONDS)
        is_promising = _CLEAR_LEAD_FACTOR * stepping > jumping or loan == _MAX_SECOND_LOAN_SECONDS
        if (
            is_quicker
            and self._loans < 2
            and is_promising
            and loan > max(self._copy_seconds, _FIRST_TRIAL_SECONDS)
        ):
            self._credit, self._loans, is_quicker = max(loan, _FIRST_LOAN_SECONDS), 2, False
        elif is_quicker:
            self._credit, self._trial_seconds = -seconds, min(2 * self._trial_seconds, _MAX_TRIAL_SECONDS)
        else:
            self._credit = max(self._credit, _MAX_CREDIT_SECONDS, _CHECK_SPACING / 10 * seconds)
        self.reset_totals()
        return is_quicker

    @property
    def max_check_seconds(self) -> float:
        """The longest real time for which to measure a stepper, which is as long as HashLife has had."""
        return max(self._seconds, _FIRST_TRIAL_SECONDS) * self._slowness

    def reset_totals(self) -> None:
        """Start the recent totals again, as when the world changes engine."""
        self._seconds, self._generations, self._unfinished_seconds = 0.0, 0, 0.0

    def _add_to_totals(self, seconds: float, generations: int) -> None:
        self._seconds += seconds
        self._generations = min(self._generations + generations, _MAX_COUNT)

    def _seconds_to_step(self, generations: int) -> float:
        pace = min(self._paces) / self._slowness if self._paces else self._estimated_pace
        return min(generations, _MAX_COUNT) * pace

    def _update_slowness(self, real_seconds: float, seconds: float) -> None:
        self._untimed_real_seconds += real_seconds
        self._untimed_seconds += seconds
        if self._untimed_seconds > _MIN_TIMED_SECONDS:
            self._slownesses.append(self._untimed_real_seconds / self._untimed_seconds)
            self._slowness = sorted(self._slownesses)[(len(self._slownesses) - 1) // 2]
            self._untimed_seconds = self._untimed_real_seconds = 0.0

    @property
    def _recent_undecided_seconds(self) -> float:
        """The recent seconds if HashLife is losing or leading by too little to be sure, and otherwise 0."""
        is_undecided = _CLEAR_LEAD_FACTOR * self._seconds > self._seconds_to_step(self._generations)
        return self._seconds if is_undecided else 0.0

    @property
    def _is_check_due(self) -> bool:
        spacing = _CHECK_SPACING * max(self._check_seconds, 4 * self._copy_seconds)
        return self._undecided_seconds + self._recent_undecided_seconds > spacing

    @property
    def _copy_seconds(self) -> float:
        return _COPY_SECONDS + _COPY_SECONDS_PER_CELL * min(self.population, _MAX_COUNT)

    @property
    def _trial_cost(self) -> float:
        """The credit that a trial of HashLife needs."""
        return self._trial_seconds + self._copy_seconds
