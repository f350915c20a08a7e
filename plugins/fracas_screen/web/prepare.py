"""The page on which an encounter is put together."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice

from fracas import InputError
from fracas_screen.preparing import recruiting
from fracas_screen.preparing.bench import Bench
from fracas_screen.preparing.document import Document, is_name_alone, name_of, put, shown
from fracas_screen.preparing.draft import Draft, InTheWayError
from fracas_screen.preparing.labels import LABELS
from fracas_screen.web.actions import Reply, Visit
from fracas_screen.web.encounters import frame
from fracas_screen.web.pages import Context, draw

_MOST_RECRUITS, _MOST_REMARKS = 60, 3


def context(visit: Visit) -> Context:
    if (bench := visit.screen.bench) is None:
        return frame(visit) | {"bench": None}
    folder, document = visit.screen.folder, None
    with suppress(InputError):  # Then there is only the text to edit.
        document = Document(bench.draft.text)
    title = shown(document.top, "title") if document else ""
    return frame(visit) | {
        "bench": bench,
        "document": document,
        "title": title or bench.draft.path.stem,
        "sides": bench.by_side(document) if document else {},
        "rulesets": [*folder.library.rulesets, *bench.own_rulesets],
        "file": bench.draft.source if bench.draft.is_file else folder.unused(title, ".toml").name,
        "labels": LABELS,
        "shown": shown,
        "name_of": name_of,
    }


def set_setting(visit: Visit) -> None:
    """New rules are taken even if some fighters do not suit them yet."""
    with visit.bench.editing(strict=visit["key"] != "ruleset") as document:
        put(document.top, _key(visit, "title", "ruleset", "distance"), visit["value"])


def set_fighter(visit: Visit) -> None:
    with visit.bench.editing(strict=visit["key"] != "side") as document:
        fighter = document.fighter(visit["place"])
        if visit["key"] == "name" and is_name_alone(fighter):
            put(fighter, "from", name_of(fighter))
        put(fighter, visit["key"], visit["value"])


def set_count(visit: Visit) -> None:
    with visit.bench.editing(strict=True) as document:
        for fighter in document.fighters:
            if name_of(fighter) == visit["group"]:
                put(fighter, "count", visit["count"])


def set_order(visit: Visit) -> None:
    with visit.bench.editing(strict=True) as document:
        document.set_order(visit["side"], visit["key"], visit["value"])


def find_recruits(visit: Visit) -> Reply:
    found = recruiting.recruits(visit.bench.draft, visit["text"][:200])
    html = draw("recruits.html", recruits=[*islice(found, _MOST_RECRUITS)], most=_MOST_RECRUITS)
    return {"html": html, "into": "recruits"}


def add_fighter(visit: Visit) -> Reply:
    bench, (place, _, name) = visit.bench, visit["recruit"].partition("\t")
    with bench.editing() as document:
        recruiting.enlist(bench.draft, document, name, place, _side(visit))
    return _moved_on(bench) | {"say": f"Added {name} to {_side(visit)}."}


def paste_fighters(visit: Visit) -> Reply:
    bench = visit.bench
    with bench.editing() as document:
        names, remarks = recruiting.paste(bench.draft, document, visit["text"], _side(visit))
    added = f"Added {', '.join(names)} to {_side(visit)}."
    return _moved_on(bench) | {"say": "\n".join([added, *remarks[:_MOST_REMARKS]])}


def remove_fighter(visit: Visit) -> Reply:
    bench = visit.bench
    with bench.editing() as document:
        document.remove(visit["place"])
    return _moved_on(bench)


def set_text(visit: Visit) -> Reply:
    bench = visit.bench
    if visit["base"] != bench.draft.digest and not visit["replace"]:
        raise InTheWayError("The encounter has been changed since this text was shown.")
    bench.rewrite(visit["text"], strict=bench.encounter is not None, by_keys=True)
    bench.party = bench.encounter.sides[0] if bench.encounter else bench.party
    return _moved_on(bench)


def draw_curve(visit: Visit) -> None:
    target = visit["target"].removesuffix("%").strip()
    if target not in map(str, range(101)):
        raise InputError("give a chance from 0 to 100")
    visit.bench.draw_curve(visit["group"], int(target) / 100)


def find_spread(visit: Visit) -> None:
    visit.bench.find_spread()


def save_draft(visit: Visit) -> Reply:
    bench = visit.bench
    bench.ready()
    bench.draft.save(visit["name"], overwrite=bool(visit["replace"]))
    return {"say": f"Saved as {bench.draft.source}."}


def discard_draft(visit: Visit) -> None:
    draft = visit.bench.draft
    draft.change(draft.original)
    visit.screen.prepare(Draft.open(draft.folder, draft.source))


def start_fight(visit: Visit) -> Reply:
    bench, wounds = visit.bench, visit["wounds"]
    bench.rewrite(bench.draft.text)  # Its rosters may have been edited since.
    visit.screen.start(
        bench.ready(),
        automatic=bool(visit["automatic"]),
        carry=bool(wounds),
        rest=wounds == "rest",
        hide=visit.all("hide"),
    )
    bench.moment.advance()
    return {"go": "fight"}


def _key(visit: Visit, *allowed: str) -> str:
    if visit["key"] not in allowed:
        raise InputError("there is no such setting")
    return visit["key"]


def _side(visit: Visit) -> str:
    if side := " ".join(visit["side"].split()):
        return side
    raise InputError("name a side for them")


def _moved_on(bench: Bench) -> Reply:
    bench.moment.advance()
    return {"at": bench.moment.name}


ACTIONS = (
    *(set_setting, set_fighter, set_count, set_order, set_text),
    *(find_recruits, add_fighter, paste_fighters, remove_fighter),
    *(draw_curve, find_spread, save_draft, discard_draft, start_fight),
)
