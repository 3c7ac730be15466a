"""Quiz files, read and written. Nothing here touches the database or the network."""

from .archives import archive
from .exporting import template, workbook
from .formats import largest_export, read
from .reading import Note, Origin, Reading, Skipped, Unreadable

__all__ = [
    "Note",
    "Origin",
    "Reading",
    "Skipped",
    "Unreadable",
    "archive",
    "largest_export",
    "read",
    "template",
    "workbook",
]
