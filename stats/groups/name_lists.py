"""The names in a class list, as a school's office exports it or a teacher types it."""

import re

from accounts.names import fold

ROWS_TO_SEARCH = 10
GIVEN = re.compile(r"(first|given|fore) ?names?|nombres?|prénom|vorname")
FAMILY = re.compile(r"(last|family|sur) ?names?|(primer |segundo )?apellidos?( ?\d)?|nachname")
WHOLE = re.compile(
    r"((full|student|pupil|team|table|player|display)('s)? )?names?|students?|pupils?|teams?"
    r"|nom|nombre (completo|y apellidos)|alumn[oa]s?(/as?)?|equipos?|élèves?|schüler(in)?"
)
LIST_MARK = re.compile(r"^(\d+[.)]|[-*•])\s+")


def names_in(rows: list[list[str]]) -> list[str]:
    if len(rows) == 1 and ",".join(rows[0]).count(",") > 1 and not _headed_columns(rows):
        rows = [[name] for name in ",".join(rows[0]).split(",")]
    first, columns = _headed_columns(rows) or (0, _likely_columns(rows))
    parts = ([row[column] for column in columns if column < len(row)] for row in rows[first:])
    names = (LIST_MARK.sub("", " ".join(" ".join(each).split())) for each in parts)
    return list(filter(None, names))


def _headed_columns(rows: list[list[str]]) -> tuple[int, list[int]] | None:
    """The row under the headers, and the columns that make up a name."""
    for number, row in enumerate(rows[:ROWS_TO_SEARCH], 1):
        headers = [fold(cell).replace("_", " ").rstrip(":") for cell in row]
        given, family, whole = (
            [column for column, header in enumerate(headers) if words.fullmatch(header)]
            for words in (GIVEN, FAMILY, WHOLE)
        )
        # Beside "Prénom" or "Vorname", "Nom" and "Name" mean the family's.
        if columns := given[:1] + (family or whole[:1]) if given else whole[:1] or family:
            return number, columns
    return None


def _likely_columns(rows: list[list[str]]) -> list[int]:
    """The first two that are mostly words, and that tell the rows apart."""
    width = max(map(len, rows), default=0)
    cells = ([row[column] for row in rows if column < len(row)] for column in range(width))
    wordy = [
        column
        for column, each in enumerate(cells)
        if 2 * len({cell for cell in each if cell and not re.search(r"[\d@]", cell)}) > len(rows)
    ]
    return wordy[:2] or [0]
