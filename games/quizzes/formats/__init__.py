"""Quiz files, read and written. Nothing here touches the database or the network."""

from .archives import archive
from .bounds import Unreadable
from .detection import read, read_file
from .reading import Note, Origin, Reading, Skipped
from .sheets.exporting import template, workbook
from .sheets.xlsx import can_be_read as workbook_can_be_read

__all__ = [
    "Note",
    "Origin",
    "Reading",
    "Skipped",
    "Unreadable",
    "archive",
    "read",
    "read_file",
    "template",
    "workbook",
    "workbook_can_be_read",
]
