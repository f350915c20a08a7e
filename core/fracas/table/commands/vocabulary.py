"""The commands, and telling them from answers."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from fracas.engine.fighter import Fighter
from fracas.errors import InputError
from fracas.schema.names import fold
from fracas.table.commands.answers import is_answer
from fracas.table.questions import Question

COMMANDS = {
    "undo": ("undo [N|all]", "take back the last entry"),
    "redo": ("redo [N|all]", "put it back"),
    "auto": ("auto [turn|round|WHO]", "play on alone, or stop asking WHO: Orcs, Orcs dice, dice"),
    "ask": ("ask [WHO]", "go back to asking WHO, or everyone"),
    "quick": ("quick [on|off]", "ask only for actions, targets and dice"),
    "hurt": ("hurt WHO AMOUNT", "take health off, past armour"),
    "hit": ("hit WHO AMOUNT [TYPE]", "damage through armour: hit Orcs 2d6 fire"),
    "heal": ("heal WHO [AMOUNT]", "give health back"),
    "temp": ("temp WHO AMOUNT", "give temporary health"),
    "set": ("set WHO CONDITION [N] [for N rounds|turns]", "give a condition"),
    "clear": ("clear WHO CONDITION", "end a condition, or a mod by its label"),
    "mod": (
        "mod [WHO] -2 [attack|defence|damage] [for N turns|rounds] [as LABEL]",
        "change their rolls; mod -4 changes the one asked for",
    ),
    "skip": ("skip WHO [N]", "take away their next turns"),
    "stat": ("stat WHO KEY=VALUE ...", "change a stat from here on"),
    "use": ("use POWER [on WHO]", "apply a power, at no one's cost"),
    "order": ("order WHO before|after WHO", 'move someone in the order; "order" shows it'),
    "spend": ("spend NAME RESOURCE [N]", "use up luck or the like; a negative N gives it back"),
    "move": ("move NAME POSITION", "put a fighter at a point on the line"),
    "add": ("add [N] NAME [KEY=VALUE ...]", "add 2 Orc; add Troll tier=monster side=Orcs"),
    "remove": ("remove NAME [as WORD]", "take a fighter out: remove Orc 2 as fled"),
    "kill": ("kill NAME", "take a fighter out as dead"),
    "revive": ("revive NAME", "put a fighter back in"),
    "hide": ("hide WHO", "keep them from the players' view"),
    "reveal": ("reveal WHO", "show them to the players again"),
    "end": ("end fight [SIDE]", "end the fight, with SIDE as the winner"),
}
"""Each command's usage, and what it does."""

ALWAYS = ("undo", "redo", "auto", "help", "quit")
"""These are commands even where an option has the same name."""

_GIVE_WAY = (
    "hit",
    "temp",
    "mod",
    "skip",
    "stat",
    "use",
    "order",
    "show",
    "quick",
    "hide",
    "reveal",
)
"""These came after the first release, so a line that can be an answer still is one."""


def split_command(
    line: str,
    question: Question | None,
    commands: Collection[str],
    fighters: Sequence[Fighter] = (),
    *,
    quick: bool = False,
) -> tuple[str, str]:
    """Return a line's command and the rest of it, or two empty strings if it is an answer."""
    line = " ".join(line.split())
    word, _, rest = line.partition(" ")
    word, names = word.casefold(), question.names if question else []
    if word not in commands or (word not in ALWAYS and _starts_one_of(line, names)):
        return "", ""
    names += [name for each in question.assumed for name in each.names] if question else []
    if word not in ALWAYS and any(" " in name and _starts_with(line, name) for name in names):
        return "", ""
    # A game may have an action called "help", which a target tells from `help COMMAND`.
    is_aimed = word == "help" and rest.casefold() not in ("", "all", *commands, *COMMANDS)
    gives_way = word in _GIVE_WAY or is_aimed
    if gives_way and question and is_answer(question, line, fighters, quick=quick):
        return "", ""
    return word, rest


def usage(word: str, hint: str = "") -> InputError:
    return InputError(f"type it as: {COMMANDS[word][0]}{hint}")


def _starts_with(line: str, name: str) -> bool:
    return f"{fold(line)}_".startswith(f"{fold(name)}_")


def _starts_one_of(line: str, names: Sequence[str]) -> bool:
    return any(fold(name).startswith(fold(line)) for name in names)
