from io import BytesIO
from zipfile import ZipFile

import openpyxl

from games.contract import Refusal
from games.quizzes import formats
from games.quizzes.formats import zips
from games.rooms.refusals import explain

HEADER = "Question,Option 1,Option 2,Option 3,Option 4,Correct answer\n"
SHEET = "xl/worksheets/sheet1.xml"


def read(text):
    return formats.read(text.encode())


def keyed(reading):
    """Each question's text, kind and right answers."""
    return [(i.text, i.kind, *(i.choices[at] for at in i.correct)) for i in reading.items]


def xlsx(*rows, **sheets):
    """A workbook. A cell given as a tuple is a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in (sheets or {"Sheet": rows}).items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for number, row in enumerate(content, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                if isinstance(value, tuple):
                    cell.value, cell.number_format = value
                else:
                    cell.value = value
    book.save(output := BytesIO())
    return output.getvalue()


def unpack(data):
    with ZipFile(BytesIO(data)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def altered(data, name, old, new):
    parts = unpack(data)
    assert old in parts[name]
    return zips.pack(parts | {name: parts[name].replace(old, new, 1)}, zips.ZIP_DEFLATED)


def problem_with(item):
    try:
        item.question().check()
    except Refusal as refusal:
        return explain(refusal)
    return None
