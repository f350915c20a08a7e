"""A draft being worked on: what it loads as, its odds, and any closer study of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from fracas import Encounter, FracasError, InputError, Problem
from fracas_screen.background import jobs
from fracas_screen.background.worker import Worker
from fracas_screen.changes import Moment
from fracas_screen.preparing.document import Document, Table, name_of, shown
from fracas_screen.preparing.draft import Draft
from fracas_screen.preparing.labels import labelled

_CURVE_POINTS = 9
_PARTY, _FOES = "Heroes", "Foes"


class Bench:
    """There is an `encounter` only while there are no `problems`.

    Fighters are known by their place in the file, so the `moment` moves on when places change.
    """

    def __init__(self, draft: Draft, odds: Worker, study: Worker) -> None:
        self.draft, self.odds, self.study = draft, odds, study
        self.moment = Moment("The encounter has changed, so that was not done.")
        self._sides: dict[str, str] = {}
        """The side of each group when it last loaded, since a roster may be what gives it."""
        files = (draft.folder.root / name for name in draft.folder.contents()["ruleset"])
        self.own_rulesets = [draft.reach(path) for path in files]
        self._show(*self._try(draft.text))
        self.party = self.encounter.sides[0] if self.encounter else _PARTY

    def by_side(self, document: Document) -> dict[str, dict[int, Table]]:
        """Return the party and at least one other side, each with its fighters by their places."""
        sides: dict[str, dict[int, Table]] = {}
        for place, fighter in enumerate(document.fighters):
            side = shown(fighter, "side") or self._sides.get(name_of(fighter), self.party)
            sides.setdefault(side, {})[place] = fighter
        if self.party in sides or len(sides) < 2:
            sides = {self.party: {}} | sides
        return sides if len(sides) > 1 else sides | {_FOES: {}}

    @contextmanager
    def editing(self, *, strict: bool = False) -> Iterator[Document]:
        """Lend the document for a change. If `strict`, refuse one that brings a new problem."""
        document = Document(self.draft.text)
        yield document
        # The first side in a file is the party, whoever happened to be added first.
        party, members = next(iter(self.by_side(document).items()))
        if leader := min(members, default=0):
            document.put_first(leader)
        self.rewrite(str(document), strict=strict)
        self.party = party
        if leader:
            self.moment.advance()

    def rewrite(self, text: str, *, strict: bool = False, by_keys: bool = False) -> None:
        """Take a new text. `by_keys` words a refusal for someone who is editing the text itself."""
        encounter, problems = self._try(text)
        if strict and (new := [each for each in problems if each not in self._problems]):
            told = map(str, new if by_keys else map(self._labelled, new))
            raise InputError("\n".join(map(self._brief, told)))
        self.draft.change(text)
        self._show(encounter, problems)

    def ready(self) -> Encounter:
        if self.encounter is None:
            raise InputError("the encounter is not ready: " + "\n".join(self.problems))
        return self.encounter

    def draw_curve(self, group: str, target: float) -> None:
        encounter = self.ready()
        count = sum(sheet.group == group for sheet in encounter.sheets)
        step = count // _CURVE_POINTS + 1
        first = max(1, count - step * (_CURVE_POINTS // 2))
        counts = range(first, first + step * _CURVE_POINTS, step)
        self.studying = group
        self.study.start(lambda: partial(jobs.curve, encounter, group, counts, target))

    def find_spread(self) -> None:
        encounter, self.studying = self.ready(), ""
        self.study.start(lambda: partial(jobs.spread, encounter))

    def _try(self, text: str) -> tuple[Encounter | None, Sequence[Problem]]:
        try:
            return self.draft.load(text), []
        except FracasError as error:
            return None, error.problems if isinstance(error, InputError) else [Problem(str(error))]

    def _labelled(self, problem: Problem) -> Problem:
        """The page has no fields for a roster, so a fault in one keeps its keys."""
        return labelled(problem) if problem.file == str(self.draft.path) else problem

    def _brief(self, message: str) -> str:
        return message.removeprefix(f"{self.draft.path}: ").replace(
            f"{self.draft.path.parent}/", ""
        )

    def _show(self, encounter: Encounter | None, problems: Sequence[Problem]) -> None:
        self.encounter, self._problems = encounter, problems
        self.problems = [self._brief(str(self._labelled(each))) for each in problems]
        self.studying = ""
        """The group that a curve is for. Any other study is of tactics."""
        self.study.cancel()
        if encounter is None:
            self.odds.cancel()
        else:
            self._sides |= {sheet.group: sheet.side for sheet in encounter.sheets}
            self.odds.start(lambda: partial(jobs.odds, encounter))

    @property
    def remarks(self) -> list[str]:
        found = self.encounter
        return [*map(self._brief, (*found.warnings, *found.notes))] if found else []
