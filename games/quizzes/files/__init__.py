"""Quiz files, read and written. Nothing here touches the database or the network."""

from .archives import archive
from .exporting import template, workbook
from .formats import read, read_for_operator
from .reading import Note, Origin, Reading, Skipped, Unreadable

__all__ = [
    "Note",
    "Origin",
    "Reading",
    "Skipped",
    "Unreadable",
    "archive",
    "read",
    "read_for_operator",
    "template",
    "workbook",
]
