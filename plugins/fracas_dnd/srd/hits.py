"""The parts of an action's text that have no rule, or that depend on something unread."""

import re

from fracas_dnd.srd import prose

_HARM = r"\d+ ?(?:\([^()]*\))? \w+(?: or \w+)? damage"
# An "or" takes any "plus" with it, as far as the next comma.
_CLAUSE = re.compile(
    rf"(?<=damage),? or {_HARM}[^,.]*|,? plus {_HARM}(?:(?! plus | and | or \d)[^,.])*"
)
# Further damage after a saving throw, as a clause or as a sentence of its own.
_EXTRA = re.compile(
    rf",? plus {_HARM} (?:if|unless|while|when|against)\b[^,.]*"
    rf"|(?<=\.) [^.]{{,200}} (?:extra|additional) {_HARM}[^.]*\.?"
)
_ALWAYS = re.compile(rf",? plus {_HARM}(?: \([\w ]+'s choice\))?")
_READ = re.compile(r"half of its hit points|at range")
_PARTS = re.compile(r"(?<=\.)(?= [A-Z])|(?<=damage)(?=,? and )")
_CONDITION = re.compile(r"\b(?:if|unless)\b|damage (?:while|when|against)\b", re.IGNORECASE)
_KNOWN_CONDITION = re.compile(
    r"is a creature|or smaller|\bsav(?:e|ing)\b|reduces|takes damage|isn't already"
)
_MOST_PARTS = 20


def set_aside(text: str) -> tuple[str, list[str]]:
    """Return an action without the clauses that would be misread or passed over, and those."""
    kept, unread = _in_a_hit(text) if any(prose.attacks(text)) else (text, [])
    for extra in _EXTRA.findall(kept):
        if _is_in_doubt(extra) and not _READ.search(extra):
            kept = kept.replace(extra, "", 1)
            unread.append(extra)
    return kept, [each.strip(" ,.") for each in unread]


def is_misread(text: str, kept: str) -> bool:
    """Say whether what was set aside from a text would be read as if it always held."""
    read = prose.attacks if any(prose.attacks(text)) else prose.consequences
    return read(text) != read(kept)


def _is_in_doubt(clause: str) -> bool:
    return bool(_CONDITION.search(clause)) and not _KNOWN_CONDITION.search(clause)


def _in_a_hit(text: str) -> tuple[str, list[str]]:
    head, mark, hit = text.partition("Hit:")
    hit = re.sub(rf"^( ?{_HARM}) and (?={_HARM})", r"\1 plus ", hit)
    first, *others = _PARTS.split(hit, _MOST_PARTS)
    unread = [x for x in _CLAUSE.findall(first) if not (_ALWAYS.fullmatch(x) or _READ.search(x))]
    first = _CLAUSE.sub(lambda clause: "" if clause[0] in unread else clause[0], first)
    if (rest := re.fullmatch(rf" ?{_HARM}( (?!plus|in melee)[^.]+)\.?", first)) is not None:
        unread.append(rest[1])
    whole = head + mark + first
    for part in list(others):
        if prose.losses(part) or "Instead of dealing damage" in part:
            continue  # The importer deals with these.
        without = [each for each in others if each is not part]
        is_idle = prose.attacks(whole + "".join(without)) == prose.attacks(whole + "".join(others))
        unread += [part] if is_idle or _is_in_doubt(part) else []
        others = without if _is_in_doubt(part) else others
    return whole + "".join(others), unread
