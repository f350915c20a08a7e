"""Stand-ins for parts of a fighter, which tell when a rule reads them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, MutableMapping
from typing import Any

from fracas.engine.fighter import Fighter

BEARING = ("weapon", "lost", "melee", "missiles", "intent", "conditions", "stored")


def unread_fighter(on_read: Callable[[Fighter], None]) -> type[Fighter]:
    """Return a class for a fighter to have until a rule first touches their bearing.

    That is their weapons, intent, conditions and stored values.
    """

    def read(fighter: Fighter) -> Fighter:
        fighter.__class__ = Fighter
        on_read(fighter)
        return fighter

    def watched(name: str) -> property:
        return property(
            lambda fighter: getattr(read(fighter), name),
            lambda fighter, value: setattr(read(fighter), name, value),
        )

    return type(
        "Fighter", (Fighter,), {name: watched(name) for name in BEARING} | {"__slots__": ()}
    )


class TrackedSpent(MutableMapping[str, int]):
    """Acts as a fighter's `spent`, which lists no 0, over `amounts` that are tracked."""

    def __init__(self, amounts: dict[str, int]) -> None:
        self.amounts = amounts

    def __getitem__(self, resource: str) -> int:
        return self.amounts.get(resource, 0)

    def __setitem__(self, resource: str, amount: int) -> None:
        self.amounts[resource] = amount

    def __delitem__(self, resource: str) -> None:
        self.amounts[resource] = 0

    def __contains__(self, resource: Any) -> bool:
        return bool(self[resource])

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(filter(self.amounts.get, self.amounts)))

    def __len__(self) -> int:
        return sum(map(bool, self.amounts.values()))

    def get(self, resource: str, default: Any = None) -> Any:
        return self[resource] if default == 0 or resource in self else default

    def add(self, resource: str, amount: int) -> None:
        self[resource] += amount
