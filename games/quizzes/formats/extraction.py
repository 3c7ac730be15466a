"""Takes the text out of a Word document, a PDF, or an .xls or .ods workbook.

This is a program of its own, which `documents` runs with a time limit. So a file that makes one of
these libraries run for ever, or take all memory, costs the games nothing. It imports no Django.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from html import escape
from io import BytesIO, StringIO
from typing import Any

import msgspec

MEMORY_BYTES = 1024**3
MOST_CELLS = 700_000
DAYS_FROM_1900_TO_1904 = 1462
# Word's equations, by the parts that each element has.
LATEX = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSup": "{{{e}}}^{{{sup}}}",
    "sSub": "{{{e}}}_{{{sub}}}",
    "sSubSup": "{{{e}}}_{{{sub}}}^{{{sup}}}",
    "rad": r"\sqrt[{deg}]{{{e}}}",
    "func": r"\operatorname{{{fName}}}{e}",
    "limLow": r"\underset{{{lim}}}{{{e}}}",
    "nary": "{chr}_{{{sub}}}^{{{sup}}}{e}",
    "bar": r"\overline{{{e}}}",
}


class Cell(msgspec.Struct, array_like=True, gc=False):
    html: str = ""
    # Of a number: its value, and either the format that shows it or the `html` that does.
    number: float | None = None
    format: str = ""
    is_error: bool = False


class Grid(msgspec.Struct):
    """A sheet, or a document's table. The paragraphs between two tables are a grid of one cell."""

    rows: dict[int, list[Cell]]
    name: str = ""
    hidden: bool = False


class Extract(msgspec.Struct):
    grids: list[Grid]
    pictures: dict[str, bytes] = {}


def docx(data: bytes) -> Extract:
    from docx2python import docx2python

    with docx2python(BytesIO(data), html=True, duplicate_merged_cells=False) as document:
        root = document.docx_reader.file_of_type("officeDocument").root_element
        for equation in list(root.iter("{*}oMath")):
            equation.text = escape(_latex(equation).replace("[]", ""))
            del equation[:]
        grids = [
            Grid(
                {
                    n: [Cell(_with_pictures("\n".join(cell))) for cell in row]
                    for n, row in enumerate(table, 1)
                }
            )
            for table in document.body
        ]
        return Extract(grids, document.images)


def _with_pictures(html: str) -> str:
    def tag(found: re.Match[str]) -> str:
        return f'<img alt="{escape(" ".join((found[1] or "").split()))}" src="{escape(found[2])}">'

    picture = r"(?:----Image alt text---->([^<]*)<)?----\S*?([^/\s]+\.\w+)----"
    return re.sub(r"----(foot|end)note\d+----", "", re.sub(picture, tag, html))


def _latex(element: Any) -> str:
    """docx2python would run an equation's characters together, and make 12 of a half."""
    name = element.tag.rpartition("}")[2]
    if name == "t":
        return element.text or ""
    parts = [(child.tag.rpartition("}")[2], _latex(child)) for child in element]
    signs = {
        each.tag.rpartition("}")[2]: "".join(each.values()) for each in element.iterfind("*/*")
    }
    if name == "d":
        inside = ",".join(text for part, text in parts if part == "e")
        left, right = (
            re.sub("[{}]", r"\\\g<0>", signs.get(*each))
            for each in (("begChr", "("), ("endChr", ")"))
        )
        return f"{left}{inside}{right}"
    if name in LATEX:
        blank = dict.fromkeys(("deg", "sub", "sup", "e"), "")
        return LATEX[name].format_map(blank | {"chr": signs.get("chr", "∫")} | dict(parts))
    return ("," if name in ("m", "mr", "eqArr") else "").join(text for _part, text in parts if text)


def pdf(data: bytes) -> Extract:
    from pypdf import PdfReader

    pages = [_page(page).split("\n") for page in PdfReader(BytesIO(data)).pages]
    # A running head or foot is the same on most pages, but for its page number.
    edges = Counter(edge for page in pages for edge in {_masked(page[0]), _masked(page[-1])})
    running = {edge for edge, count in edges.items() if count > max(1, len(pages) / 2)}
    running = {edge for edge in running if not re.match(r"(<b>)?(\W*\w[.)]|answer)", edge, re.I)}
    lines = (
        line
        for page in pages
        for at, line in enumerate(page)
        if at not in (0, len(page) - 1) or _masked(line) not in running
    )
    return Extract([Grid({1: [Cell("\n".join(lines))]})])


def _masked(line: str) -> str:
    return re.sub(r"\d+", "0", line.strip())


def _page(page: Any) -> str:
    """With its bold, its powers and the gaps between its paragraphs, which plain text loses."""
    pieces: list[str] = []
    baseline, usual_size = 0.0, 0.0

    def add(text: str, page_matrix: Any, matrix: Any, font: Any, size: float) -> None:
        nonlocal baseline, usual_size
        if not text.strip():
            pieces.append(" " if text.strip("\n") else "")
            return
        height = matrix[5] * page_matrix[3] + page_matrix[5]
        size *= abs(matrix[3] * page_matrix[3])
        rise, html = height - baseline, escape(text.strip("\n"))
        if size < 0.85 * usual_size and 0.05 < abs(rise) / usual_size < 0.6:
            tag = "sup" if rise > 0 else "sub"
            pieces[-1:] = [pieces[-1].rstrip(), f"<{tag}>{html.strip()}</{tag}>"]
            return
        if abs(rise) > 0.6 * size:
            pieces.append("\n\n" if abs(rise) > 2 * size else "\n")
        is_bold = font and "bold" in str(font.get("/BaseFont", "")).lower()
        pieces.append("\n".join(f"<b>{each}</b>" for each in html.split("\n")) if is_bold else html)
        baseline, usual_size = height, size

    page.extract_text(visitor_text=add)
    return "".join(pieces).strip()


def xls(data: bytes) -> Extract:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO()
    )

    def cell(sheet: Any, row: int, column: int) -> Cell:
        found = sheet.cell(row, column)
        if found.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            shift = DAYS_FROM_1900_TO_1904 * book.datemode * (found.ctype == xlrd.XL_CELL_DATE)
            format = book.format_map[book.xf_list[found.xf_index].format_key].format_str
            return Cell(number=found.value + shift, format=format or "General")
        if found.ctype == xlrd.XL_CELL_BOOLEAN:
            return Cell(str(bool(found.value)))
        if found.ctype == xlrd.XL_CELL_ERROR:
            return Cell(xlrd.error_text_from_code[found.value], is_error=True)
        text, html = found.value, ""
        for start, font in reversed(sheet.rich_text_runlist_map.get((row, column), [])):
            tag = ("span", "sup", "sub")[book.font_list[font].escapement]
            text, html = text[:start], f"<{tag}>{escape(text[start:])}</{tag}>{html}"
        return Cell(escape(text) + html)

    def rows(sheet: Any) -> dict[int, list[Cell]]:
        return {
            n + 1: [cell(sheet, n, at) for at in range(sheet.row_len(n))]
            for n in range(sheet.nrows)
        }

    return Extract([Grid(rows(each), each.name, bool(each.visibility)) for each in book.sheets()])


def ods(data: bytes) -> Extract:
    from odfdo import Document

    document: Any = Document(BytesIO(data))
    shifts, hidden = {}, set()
    for style in document.get_styles(automatic=True):
        properties = style.get_properties() or {}
        if position := str(properties.get("style:text-position", "0")).strip("0% "):
            shifts[style.name] = "sub" if position.startswith(("sub", "-")) else "sup"
        if properties.get("table:display") in ("false", False):
            hidden.add(style.name)

    def html(element: Any) -> str:
        blanks = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
        inside = blanks.get(element.tag) or escape(element.text or "")
        inside += "".join(html(each) + escape(each.tail or "") for each in element.children)
        tag = shifts.get(element.get_attribute("text:style-name"), "span")
        return f"<{tag}>{inside}</{tag}>" if inside else ""

    def cells(row: Any) -> Iterator[Cell]:
        for each in row.children:
            text = "\n".join(html(part) for part in each.children if part.tag == "text:p")
            value = each.get_attribute("office:value")
            is_error = each.get_attribute("calcext:value-type") == "error"
            # Empty cells repeat to the sheet's edge.
            times = min(int(each.get_attribute("table:number-columns-repeated") or 1), 50)
            yield from [Cell(text, None if value is None else float(value), "", is_error)] * times

    def rows(table: Any) -> Iterator[tuple[int, list[Cell]]]:
        number = 1
        for row in table.get_elements("descendant::table:table-row"):
            times, found = row.repeated or 1, list(cells(row))
            if any(cell.html for cell in found):
                yield from ((number + n, found) for n in range(min(times, MOST_CELLS)))
            number += times

    tables = document.body.tables
    return Extract(
        [Grid(dict(rows(each)), each.name or "", each.style in hidden) for each in tables]
    )


def main(format: str) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    extract = {"docx": docx, "pdf": pdf, "xls": xls, "ods": ods}[format](sys.stdin.buffer.read())
    rows = [row for grid in extract.grids for row in grid.rows.values()]
    for row in rows:
        while row and row[-1] == Cell():
            row.pop()
    if sum(map(len, rows)) > MOST_CELLS:
        raise MemoryError
    sys.stdout.buffer.write(msgspec.msgpack.encode(extract))


if __name__ == "__main__":
    main(sys.argv[1])
