"""Kinds of flag and argument that explain themselves better than click's own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from fracas.text import printable

if TYPE_CHECKING:
    from click.types import OptionHelpExtra


class NumberOption(click.Option):
    """A flag whose help leaves out its range, such as [0<=x<=9223372036854775807]."""

    def get_help_extra(self, ctx: click.Context) -> OptionHelpExtra:
        extra = super().get_help_extra(ctx)
        extra.pop("range", None)
        return extra


class EncounterName(click.types.StringParamType):
    """An encounter's file or a sample. Leaving it out lists the samples."""

    def get_missing_message(self, param: click.Parameter, ctx: click.Context | None) -> str:
        from fracas.loading import Library

        samples = ", ".join(Library.default().samples)
        return printable(f"Give an encounter's file, or one of the samples: {samples}.")


class Points(click.FloatRange):
    """A number of percentage points, with or without a per cent sign."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        bare: Any = value.strip().removesuffix("%") if isinstance(value, str) else value
        return super().convert(bare, param, ctx)
