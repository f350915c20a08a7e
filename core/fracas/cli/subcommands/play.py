"""`fracas play`: the GM's assistant at the table."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from fracas.cli import options
from fracas.cli.output import refuse_overwrite, warn
from fracas.cli.parameters import EncounterName
from fracas.cli.play.prompts import at_a_terminal
from fracas.cli.play.session import SUFFIX, Session, same_file
from fracas.errors import InputError, Problem
from fracas.loading import Library, is_save, load_encounter
from fracas.table import Game, unused_path

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=EncounterName())
@options.ruleset_option
@options.house_rule_option
@options.seed_option
@click.option("--save", type=_FILE, metavar="PATH", help="Save here.  [default: FILE.fight.json]")
@click.option(
    "--auto",
    multiple=True,
    metavar="WHO",
    help='Do not ask a side or a fighter ("Orcs"), or not for their dice ("Orcs dice", "dice").',
)
@click.option(
    "--quick/--no-quick",
    default=None,
    help="Ask only for actions, targets and dice.  [default: at a terminal, or as saved]",
)
@click.option("--players", is_flag=True, help="Hide the foes' numbers.")
@click.option(
    "--after", multiple=True, type=_FILE, metavar="SAVE", help="Start with this fight's wounds."
)
@options.rest_option
@click.option("--transcript", type=_FILE, metavar="FILE.md", help="Write the log on leaving.")
@options.force_option
@options.library_option
def play(
    file: str,
    ruleset: str | None,
    house_rules: Sequence[str],
    seed: int | None,
    save: Path | None,
    auto: Sequence[str],
    quick: bool | None,
    players: bool,
    after: Sequence[Path],
    rest: bool,
    transcript: Path | None,
    force: bool,
    library: Library,
) -> None:
    """Run a fight at the table, one question at a time.

    FILE is an encounter, a sample such as "ambush", or a saved fight to resume. Enter takes the
    suggestion or has the program roll; type real dice as their faces or their sum. Type "help"
    for undo, odds and the GM's commands. The fight is saved after every entry.
    """
    if resumed := is_save(file):
        if ruleset or house_rules or seed is not None or after or rest:
            raise InputError(
                "a saved fight keeps its own rules, dice and wounds: leave out the flags for them"
            )
        game = Game.load(file, library)
        entries = len(game.journal)
        with _discreetly(lambda: game, players):
            for who in auto if game.question else ():
                game.automate(who)
        if quick is not None and game.question:
            game.set_quick(quick)
        changed = len(game.journal) != entries
    else:
        changed, quick = False, at_a_terminal() if quick is None else quick
        if rest and not after:
            raise InputError("--rest needs --after SAVE, the fight to rest from")
        encounter = load_encounter(file, ruleset, house_rules=house_rules, library=library)
        earlier = [Game.load(path, library) for path in after]
        with _discreetly(lambda: Game(encounter, seed), players):
            game = Game(encounter, seed, auto=auto, after=earlier, rest=rest, quick=quick)
        for path, fought in zip(after, earlier, strict=True):
            for warning in game.carry_warnings(fought):
                warn(f"{path}: {warning}")

    path = save or (Path(file) if resumed else unused_path(Path(Path(file).stem[:100]), SUFFIX))
    in_place = resumed and same_file(path, Path(file))
    if not in_place:
        _check_free(path, force, [Path(file), *after])
    if transcript:
        _check_free(transcript, force, [Path(file), *after, path])
    if save and not in_place:
        # A place that was asked for and cannot be had is worth stopping for.
        game.save(path, overwrite=force)
    Session(game, path, players=players, transcript=transcript).run(
        resumed=resumed, saved=bool(save or resumed) and not (in_place and changed)
    )


@contextmanager
def _discreetly(start: Callable[[], Game], players: bool) -> Iterator[None]:
    """Keep out of an error whoever the `players` of this game do not know of."""
    try:
        yield
    except InputError as error:
        if not players:
            raise
        game = start()
        raise InputError(game.censor(str(error), hidden=game.foes)) from None


def _check_free(path: Path, force: bool, in_use: Sequence[Path]) -> None:
    if any(same_file(path, other) for other in in_use):
        raise InputError(Problem("this fight needs that file; choose another name", str(path)))
    if not force and path.is_file() and is_save(path):
        message = (
            f"already exists; resume it with `fracas play {path}`, or add --force to replace it"
        )
        raise InputError(Problem(message, str(path)))
    refuse_overwrite(path, force)
