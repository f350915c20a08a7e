"""What a fighter has that the fight leaves out, and that could change its result."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from fracas.engine import Rules
from fracas.engine.sheets import Sheet
from fracas.errors import blamed_on
from fracas.loading.rosters.groups import Group
from fracas.powers import Powers
from fracas.schema.names import listing

_MOST_NAMED = 8
_NOTE_LENGTH = 300
_FOLDED_BEYOND = 240
# Results and saves hold notes as plain text, so one about a file is known by how it begins.
_ABOUT_A_FILE = re.compile(r"[^:]+\.[A-Za-z]\w*: ")


def cautions_for(group: Group, sheet: Sheet, rules: Rules) -> Iterator[str]:
    read = {kind.profile for kind in group.stats}
    unread = [profile for profile in group.tables if profile not in read]
    stock = {profile: tier for profile, tier, whole in group.borrowed if whole}
    if unread and stock and stock.keys() == read:
        tier = next(iter(stock.values()))
        yield f"{group.name} fights as a stock {tier}, without their own {listing(unread)} stats."
    losses = list(group.unmodelled)
    for name, mechanic in rules.mechanics:
        with blamed_on(f"{name} failed in unmodelled"):
            losses += mechanic.unmodelled(sheet, rules.tables)
    if losses:
        yield f"{group.name} fights without {listing(dict.fromkeys(losses), _MOST_NAMED)}."


def matchup_cautions(sheets: Sequence[Sheet], rules: Rules) -> Iterator[str]:
    """Yield what the rules say of each group against all its foes."""
    groups = {sheet.group: sheet for sheet in sheets}.values()
    for side in dict.fromkeys(sheet.side for sheet in groups):
        foes = [sheet for sheet in groups if sheet.side != side]
        powers = [p for foe in foes if Powers in foe.profiles for p in foe.stats(Powers).known]
        for name, mechanic in rules.mechanics if foes else ():
            with blamed_on(f"{name} failed in cautions"):
                own = (sheet for sheet in groups if sheet.side == side)
                found = [text for sheet in own for text in mechanic.cautions(sheet, foes, powers)]
            yield from found


def loss_notes(lost: Iterable[tuple[str, Sequence[str]]]) -> list[str]:
    """A note for each imported file, on what its importer left out."""
    return [f"{name}: {_leading(notes)}" for name, notes in lost]


def fold_loss_notes(notes: Sequence[str]) -> tuple[str, ...]:
    """The same notes, with one line for those of `loss_notes` if they would take over a few."""
    losses = [note for note in notes if _ABOUT_A_FILE.match(note)]
    if sum(map(len, losses)) <= _FOLDED_BEYOND:
        return tuple(notes)
    files = {note.partition(": ")[0] for note in losses}
    where = f"{len(files):,} imported files" if len(files) > 1 else files.pop()
    line = f"Some details of {where} are left out: `fracas check` lists them."
    return tuple(dict.fromkeys(line if note in losses else note for note in notes))


def _leading(notes: Sequence[str]) -> str:
    """As many whole notes as fit in a few lines. Importers put what matters most first."""
    lengths = accumulate(len(note) + len("; ") for note in notes)
    kept = max(1, sum(length <= _NOTE_LENGTH for length in lengths))
    more = [f"and {len(notes) - kept} more (`fracas check` lists them all)"] if notes[kept:] else []
    return "; ".join([*notes[:kept], *more])
