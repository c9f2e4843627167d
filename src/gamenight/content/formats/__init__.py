"""Question packs as files: one reader per format, chosen by content, and CSV for export."""

from gamenight.content.formats.export import write_csv
from gamenight.content.formats.files import FORMATS, read_pack
from gamenight.content.formats.opentdb import read_opentdb
from gamenight.content.formats.reading import Duplicate, Reading, Remark

__all__ = ["FORMATS", "Duplicate", "Reading", "Remark", "read_opentdb", "read_pack", "write_csv"]
