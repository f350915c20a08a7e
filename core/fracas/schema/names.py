"""Matching names as people type them, and suggesting the one that they meant."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from fracas.errors import InputError

_SPELLINGS = {"armor": "armour", "defense": "defence", "maneuver": "manoeuvre"}
# Word processors and phones curl quotes and lengthen hyphens as they are typed.
_MARKS = str.maketrans("\u2018\u2019\u02bc\u201c\u201d\u2010\u2013", "'''\"\"__")
# The plural of each is a count and the singular a score: 3 attacks is no attack of 3.
_COUNTED = frozenset({"action", "attack", "block", "defence", "dodge", "move", "reload"})
_LONGEST_SHOWN = 60
_MOST_LISTED = 20


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared.

    Case, spacing, the shape of an apostrophe and US spelling make no difference.
    """
    folded = fold_keeping_marks(name)
    return folded if folded.isascii() else folded.translate(_MARKS)


def fold_keeping_marks(name: str) -> str:
    """A stricter form than `fold`, which tells a curly apostrophe from a straight one."""
    folded = "_".join(unicodedata.normalize("NFKC", name).casefold().split()).replace("-", "_")
    for american, british in _SPELLINGS.items():
        folded = folded.replace(american, british)
    return folded


def fold_tightly(name: str) -> str:
    """A looser form than `fold`, with no gaps between the words."""
    return fold(name).replace("_", "")


def key_in(table: Collection[str], name: str) -> str:
    """The key of a name, in a table by `fold_keeping_marks`. The very same marks match first."""
    exact = fold_keeping_marks(name)
    return exact if exact in table else find(name, table) or exact


def find(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one is a spelling of."""
    folded = fold(name)
    return next((each for each in known if fold(each) == folded), None)


def find_key(key: str, known: Iterable[str]) -> str | None:
    """Like `find`, but singular and plural are also the same: `weapons` for `weapon`."""
    return spellings(tuple(known)).get(fold(key))


@lru_cache(maxsize=512)
def spellings(keys: tuple[str, ...]) -> Mapping[str, str]:
    """The key that each accepted spelling stands for, by its folded form."""
    exact = {fold(key): key for key in keys}
    plurals = {f"{folded}s": key for folded, key in exact.items() if len(folded) > 2}
    singulars = {folded.removesuffix("s"): key for folded, key in exact.items()}
    return plurals | singulars | exact


def changes_a_number(written: str, key: str) -> bool:
    """Whether a number may mean something else under this singular or plural of its key."""
    written, key = fold(written), fold(key)
    singular, plural = sorted((written, key))
    words = singular.split("_")
    return plural == f"{singular}s" and words[-1] in _COUNTED and words[0] != "extra"


def not_the_same(written: str, key: str, meaning: str) -> str:
    """The message for a key that `changes_a_number`."""
    gloss = f" ({meaning})" if meaning else ""
    return (
        f"these rules have no {quote(written)}, and {quote(key)}{gloss} may be another thing; "
        f"write {key} if you mean that, or else take this out"
    )


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that this one is most like, if any is close."""
    from difflib import get_close_matches  # Most runs have no slip to mend.

    by_fold = {fold(each): each for each in known}
    matches = get_close_matches(fold(name[:_LONGEST_SHOWN]), by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """Like `nearest`, but only where the name is surely a slip of the fingers."""
    known = list(known)
    shuffled = (each for each in known if sorted(fold(each)) == sorted(fold(name)))
    return next(shuffled, None) or nearest(name, known, cutoff=0.75)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is not known, with the nearest one or else all of them."""
    known = list(dict.fromkeys(known))
    longer = [each for each in known if fold(each).startswith(f"{fold(name)}_")]
    if len(longer) > 1:
        return f"unknown {kind} {quote(name)}; did you mean one of {listing(longer)}?"
    guess = near_miss(name, known) or nearest(name, known)
    if guess and not _is_another_phrase(name, guess):
        return f"unknown {kind} {quote(name)}; did you mean {quote(guess)}?"
    if known:
        return f"unknown {kind} {quote(name)}; choose from {listing(known)}"
    return f"unknown {kind} {quote(name)}; there are none to choose from"


def _is_another_phrase(name: str, guess: str) -> bool:
    """Whether a whole word differs, as in "low pain threshold" and "high pain threshold"."""
    ours, theirs = fold(name).split("_"), fold(guess).split("_")
    if len(ours) == 1 or len(ours) != len(theirs):
        return False
    return any(
        nearest(one, [other], cutoff=0.5) is None for one, other in zip(ours, theirs, strict=True)
    )


def quote(text: str) -> str:
    """A user's text, cut short enough for a message."""
    return f'"{text}"' if len(text) <= _LONGEST_SHOWN else f'"{text[:_LONGEST_SHOWN]}..."'


def listing(names: Iterable[str], most: int = _MOST_LISTED) -> str:
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def candidates(text: str, names: Sequence[str]) -> list[str]:
    """Return the names that some text could mean: the whole name, its start, or a later word."""
    if text in names:
        return [text]
    wanted = fold(text)
    return (
        [name for name in names if fold_tightly(name) == fold_tightly(text)]
        or [name for name in names if fold(name).startswith(wanted)]
        or [name for name in names if f"_{wanted}" in fold(name)]
    )


def match(text: str, names: Sequence[str], kind: str) -> str:
    """Return the one name that some text means."""
    found = candidates(text, names)
    if not found:
        raise InputError(unknown(kind, text, names))
    if len(found) > 1:
        raise InputError(f"{quote(text)} could be {listing(found)}")
    return found[0]
