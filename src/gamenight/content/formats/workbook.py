"""The cells of an XLSX workbook, as text.

The XML is streamed here because openpyxl's cell objects take most of the time allowed for
importing a large pack. Its knowledge of number formats and dates is still used.
"""

import posixpath
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from xml.parsers import expat

from gamenight.content.formats import limits, number_formats
from gamenight.content.formats.cells import UNCALCULATED
from gamenight.content.formats.columns import HEADER_ROWS, Row
from gamenight.content.formats.reading import Unreadable, too_many_entries

_Attributes = dict[str, str]
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_DEEPEST = 64  # Excel's own parts nest about ten deep


@dataclass
class Sheet:
    name: str
    rows: list[Row] = field(default_factory=list)  # only those that are not empty
    partial_dates: list[tuple[int, str]] = field(default_factory=list)


def read_sheets(archive: zipfile.ZipFile) -> list[Sheet]:
    book = _elements(archive, "xl/workbook.xml")
    links = [link for _, link in _elements(archive, "xl/_rels/workbook.xml.rels") if "Id" in link]
    parts = {link["Id"]: _part(link["Target"]) for link in links}
    kinds = {link["Type"].rpartition("/")[2]: parts[link["Id"]] for link in links}
    shared = _Text()
    if "sharedStrings" in kinds:
        shared.parse(archive, kinds["sharedStrings"])
    codes = _format_codes(archive, kinds["styles"]) if "styles" in kinds else []
    from_1904 = any(element.get("date1904") in ("1", "true") for _, element in book)
    sheets = []
    for tag, element in book:
        if tag == "sheet" and element.get("state", "visible") == "visible":
            link = next((value for key, value in element.items() if key.endswith(":id")), "")
            cells = _Cells(Sheet(element["name"]), shared.strings, codes, from_1904)
            cells.parse(archive, parts.pop(link))
            sheets.append(cells.sheet)
    return sheets


def _part(target: str) -> str:
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _parse(
    archive: zipfile.ZipFile,
    part: str,
    start: Callable[[str, _Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    with archive.open(part) as file:
        while chunk := file.read(limits.MEGABYTE):
            parser.Parse(chunk)
    parser.Parse(b"", True)


def _refuse_doctype(*_: object) -> None:
    raise Unreadable("declares XML entities, as no spreadsheet does; save it again as XLSX")


def _elements(archive: zipfile.ZipFile, part: str) -> list[tuple[str, _Attributes]]:
    found: list[tuple[str, _Attributes]] = []

    def start(tag: str, attributes: _Attributes) -> None:
        found.append((tag.rpartition(":")[2], attributes))
        if len(found) > limits.ENTRIES:
            raise Unreadable("has too many styles or names to read; save it as CSV")

    _parse(archive, part, start)
    return found


def _format_codes(archive: zipfile.ZipFile, part: str) -> list[str]:
    """The shape of each cell style's number format."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    # East Asian versions of Excel have further built-in date formats.
    known = dict.fromkeys([*range(27, 32), *range(50, 59)], "yyyy-mm-dd") | dict(BUILTIN_FORMATS)
    codes, in_cell_styles = [], False
    for tag, element in _elements(archive, part):
        if tag == "numFmt" and not in_cell_styles:
            known[int(element["numFmtId"])] = element["formatCode"]
        elif tag == "cellXfs":
            in_cell_styles = True
        elif tag == "xf" and in_cell_styles:
            codes.append(number_formats.shape(known.get(int(element.get("numFmtId", 0)), "")))
    return codes


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    number = 0
    for letter in letters[:4].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


class _Text:
    """Gathers the text of `t` and `v` elements; by itself, it reads the shared strings."""

    def __init__(self) -> None:
        self.strings: list[str] = []
        self._pieces: list[str] = []
        self._listening = self._phonetic = False
        self._depth = 0

    def parse(self, archive: zipfile.ZipFile, part: str) -> None:
        _parse(archive, part, self._start, self._end, self._text)

    def _start(self, tag: str, attributes: _Attributes) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise Unreadable(f"has XML nesting over {_DEEPEST} deep; save it again as XLSX")
        if ":" in tag:
            tag = tag.rpartition(":")[2]
        if tag in ("v", "t"):
            self._listening = not self._phonetic
        elif tag == "rPh":
            self._phonetic = True
        else:
            self._opened(tag, attributes)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if self._listening:
            self._listening = False
        elif tag.endswith("rPh"):
            self._phonetic = False
        else:
            self._closed(tag.rpartition(":")[2] if ":" in tag else tag)

    def _text(self, text: str) -> None:
        if self._listening:
            self._pieces.append(text)

    def _take(self) -> str:
        text = "".join(self._pieces)
        self._pieces.clear()
        if len(text) > limits.CELL_LENGTH:
            raise Unreadable(f"has a cell of over {limits.CELL_LENGTH:,} characters; shorten it")
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text

    def _opened(self, tag: str, attributes: _Attributes) -> None:
        pass

    def _closed(self, tag: str) -> None:
        if tag == "si":
            self.strings.append(self._take())


class _Cells(_Text):
    def __init__(self, sheet: Sheet, strings: list[str], codes: list[str], from_1904: bool) -> None:
        super().__init__()
        self.sheet, self.strings = sheet, strings
        self._styles = {
            str(style): (number_formats.writer(code, from_1904=from_1904), code)
            for style, code in enumerate(codes)
        }
        self._row: list[str] = []
        self._number, self._column = 0, -1
        self._cell: _Attributes = {}
        self._formula = False

    def _opened(self, tag: str, attributes: _Attributes) -> None:
        if tag == "c":
            self._cell, self._formula = attributes, False
            place = attributes.get("r")
            self._column = _column(place.rstrip("0123456789")) if place else self._column + 1
        elif tag == "row":
            self._row, self._column = [], -1
            self._number = int(attributes.get("r", self._number + 1))
        elif tag == "f":
            self._formula = True

    def _closed(self, tag: str) -> None:
        if tag == "c":
            row, text = self._row, self._value(self._take())
            if text and len(row) <= self._column < limits.COLUMNS:
                row += [""] * (self._column - len(row))
                row.append(text)
        elif tag == "row" and any(map(str.strip, self._row)):
            self.sheet.rows.append((self._number, self._row))
            if len(self.sheet.rows) > limits.ENTRIES + HEADER_ROWS:
                raise too_many_entries()

    def _value(self, text: str) -> str:
        kind = self._cell.get("t", "n")
        if not text:
            return UNCALCULATED if self._formula and kind != "str" else ""
        if kind == "s":
            return self.strings[int(text)]
        if kind == "b":
            return "True" if text in ("1", "true") else "False"
        if kind == "d":
            return re.sub(r"T00:00:00(?:\.0+)?Z?$", "", text)
        return self._shown(text) if kind == "n" else text

    def _shown(self, text: str) -> str:
        write, code = self._styles.get(self._cell.get("s", "0"), (number_formats.general, ""))
        try:
            shown = write(float(text))
        except (ValueError, OverflowError):
            return "#NUM!"
        if number_formats.is_partial_date(code):
            self.sheet.partial_dates.append((self._number, shown))
        return shown
