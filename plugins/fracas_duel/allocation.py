"""Allocated dice: a hero rolls one die for each opponent, then says which meets which."""

from collections.abc import Sequence

from fracas import Fight, Fighter
from fracas_duel.engagement import Corner, by_lot

SAFEST = "high against high"
BOLDEST = "high against low"
BY_HAND = "die by die"
WAYS = (SAFEST, BOLDEST, BY_HAND)


def allocate(
    fight: Fight, hero: Fighter, faces: Sequence[int], foes: Sequence[tuple[Fighter, int]]
) -> list[int]:
    """Return the face to set against each of the foes, who come with their totals.

    Matching the dice in order takes the fewest hits, and matching them in reverse deals the most.
    """
    left = sorted(faces, reverse=True)
    if left[0] == left[-1]:
        return left
    way = fight.choose(hero, "allocation", WAYS, SAFEST)
    given = [0] * len(foes)
    for place in _highest_first(fight, hero, foes):
        face = left[-1] if way == BOLDEST else left[0]
        if way == BY_HAND:
            foe, total = foes[place]
            question = f"die against the {total} of {foe.name}"
            face = fight.choose(hero, question, list(dict.fromkeys(left)), face)
        left.remove(face)
        given[place] = face
    return given


def _highest_first(fight: Fight, hero: Fighter, foes: Sequence[tuple[Fighter, int]]) -> list[int]:
    """Return the foes' places, from the highest total down. Equal totals go by lot."""
    tied: dict[int, dict[Fighter, int]] = {}
    for place, (foe, total) in enumerate(foes):
        tied.setdefault(total, {})[foe] = place
    ranks = (tied[total] for total in sorted(tied, reverse=True))
    return [
        places[corner.fighter]
        for places in ranks
        for corner in by_lot(fight, [Corner(foe, hero) for foe in places])
    ]
