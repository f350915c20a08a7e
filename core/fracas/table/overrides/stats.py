"""The override of stats, which gives fighters new sheets."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from attrs import evolve, frozen

from fracas.engine import Fight
from fracas.engine.events import Secret
from fracas.engine.fighter import Fighter
from fracas.engine.replay import change_sheets
from fracas.engine.sheets import Sheet, StatsByClass
from fracas.errors import InputError
from fracas.loading import Encounter
from fracas.narration import Restated
from fracas.table.overrides.ruling import GM, Ruling


@frozen
class SetStats(Ruling):
    """Change `stats` from here on.

    `tables` holds the new `[[fighter]]` tables, and `places` which of them is each fighter's.
    """

    stats: dict[str, Any]
    tables: tuple[dict[str, Any], ...]
    places: tuple[int, ...]

    def __str__(self) -> str:
        return f"Give {self.whom} {self._terms}"

    @property
    def _terms(self) -> str:
        return ", ".join(f"{key} = {value}" for key, value in self.stats.items())

    def carry_out(self, fight: Fight, encounter: Encounter, fighters: Sequence[Fighter]) -> None:
        sheets = self.changed([fighter.sheet for fighter in fight.fighters], encounter)
        for fighter in fighters:
            # Rules remember weapons by their place in the list.
            fresh = fight.rules.new_fighter(sheets[fighter.index], fighter.index)
            if len(fresh.carried) < len(fighter.carried):
                raise InputError(f"that would leave {fighter.name} with fewer weapons than before")
        healthy = [fighter for fighter in fighters if fighter.standing and fighter.health > 0]
        told = [Restated(each, self._terms, each.full_health, Secret(each)) for each in fighters]
        change_sheets(fight, sheets)
        for event in told:
            fight.emit(event)
        for fighter in healthy:
            if fighter.health <= 0:
                fight.hurt(fighter, 0, GM)  # So that the rules say what becomes of them.

    def table_of(self, name: str) -> dict[str, Any]:
        return self.tables[self.places[self.names.index(name)]]

    def changed(self, sheets: Sequence[Sheet], encounter: Encounter) -> list[Sheet]:
        """Return everyone's sheets with this change made."""
        read = [_profiles(encounter, json.dumps(table)) for table in self.tables]
        new = {name: read[place] for name, place in zip(self.names, self.places, strict=True)}
        return [
            evolve(sheet, profiles=sheet.profiles | new[sheet.name]) if sheet.name in new else sheet
            for sheet in sheets
        ]


def with_stats(
    sheets: Sequence[Sheet], changes: Sequence[SetStats], encounter: Encounter
) -> tuple[Sheet, ...]:
    """Return sheets with each of these changes made in turn."""
    for change in changes:
        sheets = change.changed(sheets, encounter)
    return tuple(sheets)


@lru_cache(maxsize=64)
def _profiles(encounter: Encounter, table: str) -> StatsByClass:
    """Odds replay the present turn for every fight or branch, too often to read a table anew."""
    sheet = encounter.recruit(json.loads(table) | {"count": 1})[0]
    if sheet.dice:
        raise InputError("health is rolled only as a fighter joins; give a number")
    return sheet.profiles
