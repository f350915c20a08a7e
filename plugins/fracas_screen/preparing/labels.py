"""What the page calls each key of a file that it has a field for."""

from __future__ import annotations

import re

from attrs import evolve

from fracas import Problem

LABELS = {
    "title": "Title",
    "ruleset": "Ruleset",
    "distance": "Distance",
    "name": "Name",
    "side": "Side",
    "role": "Role",
    "count": "Count",
    "harm": "Wounds",
    "target": "Target",
    "prefer": "Prefer",
    "guard": "Guard",
    "keep_distance": "Keep a distance of",
    "flee_below": "Flee below",
    "morale": "Flee on losing",
    "arrives": "Arrive in round",
    "position": "Start at",
    "hold_line": "Hold the line",
    "surprised": "Surprised",
}

_PLACE = re.compile(r'(?:fighter "(.*)": |side\.(.*)\.)?(\w+)(?:\[\d+\])?')


def labelled(problem: Problem) -> Problem:
    """Name a problem's place as the page does, if it has a field for it."""
    if (found := _PLACE.fullmatch(problem.place)) and found[3] in LABELS:
        whose, label = found[1] or found[2], LABELS[found[3]]
        return evolve(problem, place=f"{whose}, {label}" if whose else label)
    return problem
