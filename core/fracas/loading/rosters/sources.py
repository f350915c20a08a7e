"""A roster's file that is not TOML, read as whichever kind it is."""

from pathlib import Path

from attrs import Factory, define

from fracas.errors import InputError, PluginError, Problem
from fracas.loading.keys import DELIMITED, PLAIN_TEXT, SPREADSHEETS, STAT_BLOCKS, WORKBOOKS
from fracas.loading.rosters.blocks.reading import no_blocks, read_blocks
from fracas.loading.rosters.entries import fighter_tables
from fracas.loading.rosters.sheets.spreadsheet import Spreadsheet, has_header
from fracas.loading.rulesets.ruleset import Ruleset
from fracas.registry import Imported, Library
from fracas.schema.encodings import decode
from fracas.schema.names import listing
from fracas.schema.node import Node
from fracas.schema.problems import in_file

UNNAMED = "Fighter"
_ARCHIVE = b"PK\x03\x04"


@define
class Source:
    """One file. With no `suffix`, as for standard input, what it holds shows its kind."""

    file: str
    library: Library
    ruleset: Ruleset | None
    warnings: list[Problem]
    notes: list[str] = Factory(list)
    is_spreadsheet: bool = False

    def read(self, data: bytes) -> list[Node]:
        suffix = Path(self.file).suffix.lower()
        if suffix in WORKBOOKS and not self.library.importer(suffix):
            return self._rows(data)
        if not suffix and data.startswith(_ARCHIVE):
            return self._rows(data)
        decoded = decode(data, self.file)
        self.warnings += decoded.warnings
        text, may_be_either = decoded.text, suffix in ("", PLAIN_TEXT)
        if has_header(text) if may_be_either else suffix in DELIMITED:
            return self._rows(text)
        if may_be_either or (suffix in STAT_BLOCKS and not self.library.importer(suffix)):
            if fighters := self.blocks(text, Path(self.file).stem if suffix else UNNAMED):
                return fighters
            other = ', nor a header row with a "name" column' if may_be_either else ""
            raise InputError(Problem(f"{no_blocks(self.library)}{other}", self.file))
        return self._tables(self._import(suffix, text))

    def blocks(self, text: str, unnamed: str = UNNAMED) -> list[Node]:
        try:
            return self._tables(read_blocks(text, unnamed, self.library, self.ruleset))
        except InputError as error:
            raise type(error)(in_file(self.file, error.problems)) from error

    def _rows(self, content: str | bytes) -> list[Node]:
        self.is_spreadsheet = True
        sheet = Spreadsheet(self.file, self.library, self.ruleset, self.warnings)
        rows = sheet.read_text(content) if isinstance(content, str) else sheet.read_book(content)
        self.notes += sheet.notes
        return rows

    def no_blocks(self) -> str:
        """Say why text in which `blocks` finds nothing is of no use."""
        return no_blocks(self.library)

    def _tables(self, imported: Imported) -> list[Node]:
        self.notes += imported.notes
        return fighter_tables(Node.root(list(imported.fighters), self.file))

    def _import(self, suffix: str, text: str) -> Imported:
        if not (found := self.library.importer(suffix)):
            if suffix == ".py":
                message = "this is code; to check a one-file plugin, give it to `fracas plugins`"
                raise InputError(Problem(f"{message} with --plugin", self.file))
            importers = (each for _, plugin in self.library.working() for each in plugin.importers)
            suffixes = [".toml", *SPREADSHEETS, *STAT_BLOCKS, PLAIN_TEXT]
            suffixes += (each for importer in importers for each in importer.suffixes)
            message = f"no plugin reads this kind of file; Fracas reads {listing(suffixes, 30)}"
            raise InputError(Problem(message, self.file))
        source, importer = found
        try:
            imported = importer.read(text, self.file)
        except InputError as error:
            raise type(error)(in_file(self.file, error.problems)) from error
        except (Exception, SystemExit) as error:
            raise PluginError(f"{source} failed to read {self.file}: {error!r}") from error
        if not isinstance(imported, Imported):
            raise PluginError(f"the importer of {source} must return a fracas.Imported")
        return imported
