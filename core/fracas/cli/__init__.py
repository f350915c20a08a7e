"""The `fracas` command. Each subcommand is imported only when it is run."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from keyword import iskeyword
from typing import TYPE_CHECKING, Any

import click

from fracas.cli.options import library_option
from fracas.cli.output import fitted, prepare_streams
from fracas.cli.repeats import refuse_repeats
from fracas.command_names import SUBCOMMANDS, YIELDING
from fracas.errors import FracasError, InputError
from fracas.text import printable

if TYPE_CHECKING:
    from fracas.loading import Library

DEBUG = "fracas.debug"
_LIBRARY = "fracas.library"


def _note_debug(context: click.Context, _: click.Parameter, value: bool) -> None:
    if value:
        context.meta[DEBUG] = True


def _debug_option() -> click.Option:
    return click.Option(
        ["--debug"],
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=_note_debug,
        help="Show a traceback with any error.",
    )


@click.command(
    add_help_option=False,
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
)
@library_option
def _plugin_flags(library: Library) -> None:
    """Picks `--plugin` out of a command line, and leaves the rest."""


class Commands(click.Group):
    """Finds commands lazily, and turns errors into messages and exit codes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*SUBCOMMANDS, *(name for name in _library(ctx).commands if name not in SUBCOMMANDS)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command
        yields = cmd_name in YIELDING and cmd_name in _library(ctx).commands
        if cmd_name in SUBCOMMANDS and not yields:
            name = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
            command = getattr(import_module(f"fracas.cli.subcommands.{name}"), name)
        elif cmd_name in _library(ctx).commands:
            _, command = _library(ctx).commands[cmd_name]
        else:
            return None
        if all("--debug" not in parameter.opts for parameter in command.params):
            command.params.append(_debug_option())
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, *rest = args
        if not ctx.resilient_parsing and name in YIELDING:
            flags = _plugin_flags.make_context(name, [*rest], ctx)
            if name in _own_commands(flags.params["library"]):
                ctx.meta[_LIBRARY], args = flags.params["library"], [name, *flags.args]
        elif not ctx.resilient_parsing and self.get_command(ctx, name) is None:
            # It may be the command of a one-file plugin, which a flag after it names.
            flags = _plugin_flags.make_context(name, rest, ctx)
            ctx.meta[_LIBRARY], args = flags.params["library"], [name, *flags.args]
            if self.get_command(ctx, name) is None and name == "help":
                if flags.args[:1] not in ([], ["help"], ["--help"], ["-h"]):
                    return self.resolve_command(ctx, [*flags.args, "--help"])
                click.echo(ctx.get_help())
                ctx.exit()
            if self.get_command(ctx, name) is None:
                for file in _library(ctx).plugin_files:
                    _library(ctx).plugin(file.stem)  # If it is broken, that is the likely reason.
                ctx.fail(_no_such_command(name, self.list_commands(ctx)))
        found, command, rest = super().resolve_command(ctx, args)
        if command is not None and not ctx.resilient_parsing:
            refuse_repeats(name, command, rest, ctx)
        return found, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(130)
        except BrokenPipeError:
            # The reader has gone, as with `| head`. Python would complain again on flushing.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(141)
        except Exception as error:
            if ctx.meta.get(DEBUG):
                raise
            for line in _message(error, ctx).split("\n"):
                click.echo(fitted(line, stderr=True), err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)


def _message(error: Exception, context: click.Context) -> str:
    if isinstance(error, InputError) and len(error.problems) > 1:
        return f"Error: {len(error.problems)} problems\n{error}"
    if isinstance(error, FracasError):
        return f"Error: {error}"
    reason, name = f"{type(error).__name__}: {error}", context.invoked_subcommand
    if name and name not in SUBCOMMANDS:
        source, _ = _library(context).commands[name]
        reason = f"{source} failed in the command {name}: {reason}"
    return f"Error: {reason}\nRun again with --debug to see where."


def _no_such_command(name: str, known: list[str]) -> str:
    from fracas.schema import nearest

    guess = nearest(name, known)
    return printable(f"No such command {name!r}." + (f" Did you mean {guess!r}?" if guess else ""))


def _own_commands(library: Library) -> list[str]:
    """The commands of one-file plugins."""
    plugins = (library.plugin(file.stem) for file in library.plugin_files)
    return [str(command.name) for plugin in plugins for command in plugin.commands]


def _library(context: click.Context) -> Library:
    from fracas.loading import Library

    return context.meta.get(_LIBRARY) or Library.default()


@click.group(
    cls=Commands, params=[_debug_option()], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="fracas")
def main() -> None:
    """Run tabletop RPG encounters under swappable rules.

    Try: fracas run ambush --ruleset troika
    """
    prepare_streams()
