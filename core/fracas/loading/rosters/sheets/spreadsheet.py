"""Rosters kept in a spreadsheet: CSV, TSV or a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from fracas import limits
from fracas.errors import InputError, LimitError, Problem
from fracas.loading.rosters.sheets.columns import Column, Headings, is_remark
from fracas.loading.rosters.sheets.plain_columns import PlainColumns
from fracas.loading.rosters.summaries import Summaries, doubt, why_ignored
from fracas.loading.rulesets.ruleset import Ruleset
from fracas.registry.library import Library
from fracas.schema.files import as_typed, parse_toml
from fracas.schema.names import find, fold, near_miss, quote
from fracas.schema.node import Node
from fracas.schema.problems import Problems
from fracas.schema.scalars import is_number

if TYPE_CHECKING:
    from _csv import Reader

_DELIMITERS = ",;\t"
_TITLE_LINES = 50
_EXCEL_HINT = re.compile(r"\A\"?sep=.\"?$", re.IGNORECASE | re.MULTILINE)
_TABLE = re.compile(r"\{[^=]*=.*\}", re.DOTALL)
# A TOML string is passed over whole. An apostrophe inside a word starts none.
_MARKS = re.compile(r""""[^"]*"|(?<!\w)'[^']*'|[][{},;]""")


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool


class Table(NamedTuple):
    """Delimited text: what is `above` the header, and every row from there on, empty or not."""

    above: str
    delimiter: str
    rows: list[list[str]]


class Spreadsheet:
    """Gives one `[[fighter]]` table for each row under a header, which is a row with a `name`."""

    def __init__(
        self, file: str, library: Library, ruleset: Ruleset | None, warnings: list[Problem]
    ) -> None:
        self._file, self._warnings = file, warnings
        self._headings, self._plain = Headings(library), PlainColumns(library, ruleset)
        self.notes = self._plain.notes

    def read_text(self, text: str) -> list[Node]:
        if text.count("\n") > limits.SPREADSHEET_LINES:
            message = f"more than the limit of {limits.SPREADSHEET_LINES:,} lines"
            raise LimitError(Problem(message, self._file))
        lines = _lines(text)
        delimiter, start = _find_header(lines, self._file)
        return self._read({"line": _rows(lines, delimiter, start, self._file)})

    def read_book(self, data: bytes) -> list[Node]:
        from fracas.loading.rosters.sheets.workbook import read_grids  # It loads a library.

        grids = read_grids(data, self._file, self._warnings)
        sheets = {name: _sheet_rows(grid) for name, grid in grids.items()}
        _check_length(sum(len(rows[1:]) for rows in sheets.values()) + 1, self._file)
        if not any(sheets.values()):
            tops = (row[:50] for grid in grids.values() for row in grid[:_TITLE_LINES])
            raise _no_header([cell for row in tops for cell in row], self._file)
        for name, rows in sheets.items():
            if not rows and any(map(any, grids[name])):
                message = f'ignored the sheet {quote(name)}, which has no "name" column'
                self._warnings.append(Problem(message, self._file))
        return self._read({f"sheet {quote(n)}, row": rows for n, rows in sheets.items() if rows})

    def _read(self, sheets: dict[str, list[Row]]) -> list[Node]:
        """`sheets` go by what messages call one of their rows."""
        problems, fighters = Problems(), []
        for place, sheet in sheets.items():
            for header, *rows in _tables(sheet, self._headings):
                with problems:
                    line = Node(None, self._file, f"{place} {header.line}")
                    rows = [*self._without_summaries(header.cells, rows, place)]
                    cells = [row.cells for row in rows]
                    columns = self._headings.columns(header.cells, cells, line)
                    for row in rows:
                        with problems:
                            line = Node(None, self._file, f"{place} {row.line}")
                            fighters.append(self._row(header.cells, columns, row.cells, line))
        problems.check()
        self._warnings += self._headings.warnings(self._file, self._plain.accounts_for)
        self._warnings += self._plain.warnings(self._file)
        return [each for each in fighters if each.value]

    def _without_summaries(self, header: list[str], rows: list[Row], place: str) -> Iterator[Row]:
        summaries, name, side = Summaries(), find("name", header), find("side", header)
        asides = {name, side, *filter(is_remark, header)}
        for row in rows:
            cells = dict(zip(header, row.cells, strict=False))
            # A row with no name may have its label in whichever column comes first.
            holder = name if cells.get(name or "") or is_number(row.cells[0]) else header[0]
            label = cells.pop(holder or "", "")
            is_one = summaries.is_one(label, {k: v for k, v in cells.items() if k not in asides})
            if warning := why_ignored(label) if is_one else doubt(label):
                self._warnings.append(Problem(warning, self._file, f"{place} {row.line}"))
            if not is_one:
                yield row

    def _row(self, header: list[str], columns: list[Column], cells: list[str], line: Node) -> Node:
        fighter, others = _fighter(columns, cells, line), dict[str, object]()
        remarks = []
        for heading, column, cell in zip(header, columns, cells, strict=False):
            if cell and is_remark(heading):
                remarks.append(cell)
            if cell and column is None and heading not in others:
                others[heading] = _whole(cell)
                with suppress(InputError):
                    others[heading] = _value(cell, line)
        if fighter.value:
            self._plain.complete(fighter.value, others)
            if remarks:
                kept = fighter.value.get("notes")
                fighter.value["notes"] = "\n".join([*remarks, str(kept)] if kept else remarks)
        return fighter


def has_header(text: str) -> bool:
    """Whether this text is a spreadsheet."""
    with suppress(InputError):
        return bool(_find_header(_lines(text), ""))
    return False


def only_table(text: str, library: Library) -> Table | None:
    """The table in a spreadsheet's text, for writing out again. None if there are several."""
    lines = _lines(text)
    delimiter, start = _find_header(lines, "")
    if len([*_tables(_rows(lines, delimiter, start, ""), Headings(library))]) > 1:
        return None
    above = io.StringIO(as_typed(text)).readlines()[:start]
    return Table("".join(above), delimiter, [*_cells(lines[start:], delimiter)])


def _cells(lines: list[str], delimiter: str) -> "Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _lines(text: str) -> list[str]:
    return io.StringIO(_EXCEL_HINT.sub("", as_typed(text))).readlines()


def _tables(rows: list[Row], headings: Headings) -> Iterator[list[Row]]:
    """The rows of each table in the sheet, with its header first."""
    table = rows[:1]
    for row in rows[1:]:
        if headings.start_a_table(row.cells, table[0].cells, row.after_gap):
            yield _without_title(table)
            table = [row._replace(cells=headings.with_name(row.cells, table[0].cells))]
        else:
            table.append(row)
    yield table


def _without_title(table: list[Row]) -> list[Row]:
    """A table, less the title of the next one: lone cells between a gap and its header."""
    for index in range(len(table) - 1, 0, -1):
        if sum(map(bool, table[index].cells)) > 1 or len(table[0].cells) == 1:
            break
        if table[index].after_gap:
            return table[:index]
    return table


def _find_header(lines: list[str], file: str) -> tuple[str, int]:
    """The delimiter, and the index of the header's line."""
    candidates = []
    for index, line in enumerate(lines[:_TITLE_LINES]):
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            cells = [cell.strip().strip('"') for cell in line[:100_000].split(delimiter)]
            if any(fold(cell) == "name" for cell in cells):
                return delimiter, index
            candidates += cells[:50]
    raise _no_header(candidates, file)


def _no_header(candidates: list[str], file: str) -> InputError:
    guess = near_miss("name", candidates)
    fix = f"; rename the column {quote(guess)}" if guess else ", such as: name,tier,troika.skill"
    return InputError(Problem(f'a roster needs a header row with a "name" column{fix}', file))


def _rows(lines: list[str], delimiter: str, start: int, file: str) -> list[Row]:
    """The rows that hold anything, each with the number of its first line."""
    reader = _cells(lines[start:], delimiter)
    rows: list[Row] = []
    number, after_gap = start + 1, False
    try:
        for cells in reader:
            last = start + reader.line_num
            if last > number and "".join(lines[number - 1 : last]).count('"') % 2:
                raise csv.Error("a quotation mark is never closed")
            if any(cells := _trimmed(cells)):
                rows.append(Row(number, cells, after_gap))
            after_gap = not any(cells)
            _check_length(len(rows), file)
            number = last + 1
    except csv.Error as error:
        raise InputError(Problem(f"cannot be read: {error}", file, f"line {number}")) from error
    if not rows:
        raise InputError(Problem("the header row cannot be read", file, f"line {start + 1}"))
    return rows


def _sheet_rows(grid: list[list[str]]) -> list[Row]:
    """The rows of a workbook's sheet that hold anything, from its header on."""
    headers = (index for index, cells in enumerate(grid[:_TITLE_LINES]) if find("name", cells))
    start = next(headers, len(grid))
    return [
        Row(index + 1, cells, index > start and not any(grid[index - 1]))
        for index in range(start, len(grid))
        if any(cells := _trimmed(grid[index]))
    ]


def _check_length(rows: int, file: str) -> None:
    if rows > limits.FIGHTERS + 1:
        raise LimitError(Problem(f"more than the limit of {limits.FIGHTERS:,} rows", file))


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]


def _fighter(columns: list[Column], cells: list[str], line: Node) -> Node:
    fighter: dict[str, Any] = {}
    for index, cell in enumerate(cells):
        path = columns[index] if index < len(columns) else []
        if cell and path == []:
            raise line.error(
                f"{quote(cell)} has no heading above it; name its column, or put quotes round a "
                "cell that holds the delimiter"
            )
        if cell and path:
            _put(fighter, path, cell if fold(path[0]) == "name" else _value(cell, line), line)
    name = fighter.get(find("name", fighter) or "")
    return line.holding(fighter).titled(f"{line.place} ({str(name)[:60]})" if name else line.place)


def _value(cell: str, line: Node) -> object:
    """A cell's text, or the table or list that it holds in TOML."""
    if "=" in cell and len(items := _items(cell)) > 1 and any(map(_TABLE.fullmatch, items)):
        return [_value(item, line) for item in items]
    if cell[0] + cell[-1] in ("{}", "[]") and "=" in cell:
        try:
            return parse_toml(f"cell = {cell}", line.file).value["cell"]
        except InputError as error:
            raise line.error(error.problems[0].message) from error
    if cell[0] + cell[-1] == "[]":
        with suppress(InputError):  # Text can be in brackets too.
            return parse_toml(f"cell = {cell}", line.file).value["cell"]
    return _whole(cell)


def _whole(cell: str) -> str:
    """12.0 is 12, even where dice or a name would do."""
    return re.sub(r"\A(-?\d+)[.,]00?\Z", r"\1", cell)


def _items(cell: str) -> list[str]:
    """Split a cell at the commas and semicolons that are outside any table or list."""
    items, start, depth = [], 0, 0
    for mark in _MARKS.finditer(cell):
        depth += (mark[0] in "{[") - (mark[0] in "}]")
        if mark[0] in ",;" and not depth:
            items.append(cell[start : mark.start()])
            start = mark.end()
    return [*filter(None, map(str.strip, (*items, cell[start:])))]


def _put(table: dict[str, Any], path: Iterable[str], value: object, line: Node) -> None:
    first, *rest = path
    key = next((each for each in table if fold(each) == fold(first)), first)
    if key in table and not (rest and isinstance(table[key], dict)):
        raise line.error(f"{quote(first)} is given both whole and in parts; keep only one")
    if rest:
        _put(table.setdefault(key, {}), rest, value, line)
    else:
        table[key] = value
