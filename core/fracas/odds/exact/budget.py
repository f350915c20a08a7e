"""The limit on exact work. It counts branches, not seconds, so every machine refuses alike."""

from fracas import limits
from fracas.errors import LimitError

# What other work costs, next to running one step of a duel.
CELL = 1 / 50
ADDITION = 1 / 300
_BYTES_IN_A_POSITION = 3_000

# A forecast must rest on this share of the budget, and overshoot it by this much.
_FAIR_TRIAL = 1 / 200
_MARGIN = 1.25

TOO_LARGE = "the fight can go too many ways"
_ADVICE = "Simulate plain odds (--method simulate), or try a smaller fight or a few --rounds"


class UnsolvableError(LimitError):
    """A fight can be simulated, but not solved. `reason` says why."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"no exact odds: {reason}. {_ADVICE}")
        self.reason = reason
        self.args = (reason,)


class Budget:
    """The work and the memory allowed. A `step` with more fighters takes more of both."""

    def __init__(self, branches: int, fighters: int) -> None:
        self.size = branches
        self.spent = 0.0
        self.step = max(1, fighters / 2)
        self.most_positions = min(limits.EXACT_POSITIONS, branches) / self.step
        self.kept = 0.0

    def spend(self, work: float) -> None:
        self.spent += work
        if self.spent > self.size:
            raise too_large()

    def keep(self) -> None:
        """Account for one more position, or option of a decision, held in memory."""
        self.hold(self.step * _BYTES_IN_A_POSITION)

    def hold(self, size: float) -> None:
        """Account for about this many bytes, which leave less room for positions."""
        self.kept += size / _BYTES_IN_A_POSITION
        if self.kept > limits.EXACT_POSITIONS:
            raise too_large()

    def check_expected_work(self, seen: float, to_come: float) -> None:
        """Refuse if the work `to_come` would not fit, once enough is `seen` to trust that guess."""
        if seen > _FAIR_TRIAL * self.size and self.spent + to_come > _MARGIN * self.size:
            raise too_large()

    def check_expected_memory(self, kept: float) -> None:
        if kept > _MARGIN * limits.EXACT_POSITIONS:
            raise too_large()

    def check_expected_positions(self, positions: float) -> None:
        if positions > _MARGIN * self.most_positions:
            raise too_large()


def too_large() -> UnsolvableError:
    return UnsolvableError(TOO_LARGE)
