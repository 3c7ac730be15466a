"""Quiz files, read and written. Nothing here touches the database or the network.

A library turns bytes into rows (`sheets`), lines (`text`, `gift`) or a tree (`trees`). Files that
people lay out freely then give a `Sketch` for each question, and every format ends in a `Reading`.
"""

from .archives import archive, write_archive
from .bounds import Unreadable
from .detection import read, read_file, rows_in
from .reading import Entry, Options, Reading
from .sheets.exporting import template, workbook
from .sheets.xlsx import can_be_read as workbook_can_be_read
from .text.reader import mend, source_of

__all__ = [
    "Entry",
    "Options",
    "Reading",
    "Unreadable",
    "archive",
    "mend",
    "read",
    "read_file",
    "rows_in",
    "source_of",
    "template",
    "workbook",
    "workbook_can_be_read",
    "write_archive",
]
