"""Files at the default limits that try to take a reader's time or memory, and their refusals.

`python -m tests.quizzes.files.hostile` makes each and reads it under a cap on memory. It prints
a line of JSON for each, with the processor time, which no test judges.
"""

import json
import os
import sys
import time
from collections.abc import Iterable
from io import BytesIO
from itertools import chain, repeat
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

import django
import psutil

MB = 1_000_000
# On top of Django and its libraries, which take about 150 MB with chardet's tables.
LEFT_FOR_THE_READER = 90 * MB
OVER, LINES = 20_001, 339_000
HEADER = b"Question,Option 1,Option 2,Option 3,Option 4,Correct answer\n"
OPENTDB = b'{"question":"Q","incorrect_answers":["b"],"correct_answer":"%b"}'
SHEET, STYLES = "xl/worksheets/sheet1.xml", "xl/styles.xml"
# One such character makes Python keep every other of its text in four bytes.
WIDE = "😀".encode()
LONG_TAG = b'<a b="%b"/>' % (WIDE + b"x" * 900)


def many(piece: bytes, count: int) -> Iterable[bytes]:
    return chain(repeat(piece * 1000, count // 1000), [piece * (count % 1000)])


def zipped(parts: dict[str, Iterable[bytes]]) -> bytes:
    with ZipFile(output := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in parts.items():
            with archive.open(name, "w") as member:
                member.writelines(chunks)
    return output.getvalue()


def archive(entry: bytes, count: int, before: bytes = b"", after: bytes = b"0") -> bytes:
    opening = b'{"version": 1, "title": "T", "questions": [' + before
    return zipped({"quiz.json": chain([opening], many(entry, count), [after + b"]}"])})


def question(length: int) -> bytes:
    text = WIDE + b"x" * length
    return b'{"text":"%b","choices":["a","b"],"correct":[0],"explanation":"%b"},' % (text, text)


def workbook(*inside: Iterable[bytes], part: str = SHEET) -> bytes:
    from .support import unpack, xlsx

    parts = unpack(xlsx(HEADER.decode().split(",")))
    before = b"</sheetData>" if part == SHEET else b"</cellXfs>"
    start, end = parts[part].split(before)
    whole = {name: [content] for name, content in parts.items()}
    return zipped(whole | {part: chain([start], *inside, [before, end])})


def row(*texts: bytes) -> bytes:
    cells = (b'<c t="inlineStr"><is><t>%b</t></is></c>' % text for text in texts)
    return b"<row>%b</row>" % b"".join(cells)


def crowded_zip() -> bytes:
    """Its directory lists one member 200,000 times."""
    data = zipped({"a": []})
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")
    listing = data[start:end] * 200_000
    size = len(listing).to_bytes(4, "little")
    return data[:start] + listing + data[end : end + 12] + size + data[end + 16 :]


TOO_MANY, TOO_MUCH, FAR_MORE, DAMAGED = "20,000 questions, ", "more text", "far more", "damaged"
NONE_READ = "nothing was read"
CASES = {
    "archive: 20 million lists": (lambda: archive(b"[],", 20 * MB), TOO_MUCH),
    "archive: 15 million lists": (lambda: archive(b"[],", 15 * MB), TOO_MANY),
    "archive: one endless question": (lambda: archive(b"[],", 15 * MB, b"[", b"0]"), NONE_READ),
    "archive: long questions": (lambda: archive(question(1000), 19_999), TOO_MUCH),
    "archive: a question too many": (lambda: archive(question(9), OVER - 1), TOO_MANY),
    "archive: deep": (lambda: archive(b"[", 20 * MB), DAMAGED),
    "zip: a bomb": (lambda: zipped({"quiz.json": many(b" ", 110 * MB)}), "Unpacked"),
    "zip: crowded": (crowded_zip, FAR_MORE),
    "xlsx: a question too many": (lambda: workbook(many(row(b"Q", b"a", b"b"), OVER)), TOO_MANY),
    "xlsx: long questions": (lambda: workbook(many(row(WIDE + b"x" * 4000), 19_000)), TOO_MUCH),
    "xlsx: unknown tags": (lambda: workbook(many(b"<a/>", 3 * MB)), FAR_MORE),
    "xlsx: an endless row": (lambda: workbook([b"<row>"], many(b"<c/>", 3 * MB)), FAR_MORE),
    "xlsx: empty rows": (lambda: workbook(many(b"<row/>", 3 * MB)), FAR_MORE),
    "xlsx: deep": (lambda: workbook(many(b"<a>", 3 * MB)), DAMAGED),
    "xlsx: an endless text": (lambda: workbook([WIDE], many(b"x", 90 * MB)), FAR_MORE),
    "xlsx: an endless tag": (lambda: workbook([b'<a b="'], many(b"x", 90 * MB)), DAMAGED),
    "xlsx: long attributes": (lambda: workbook(many(LONG_TAG, 99_000)), FAR_MORE),
    "xlsx: styles": (lambda: workbook(many(b"<xf/>", 140_000), part=STYLES), FAR_MORE),
    "xlsx: an absurd row": (lambda: workbook([b'<row r="999999999"/>']), FAR_MORE),
    "xlsx: absurd widths": (lambda: workbook(many(b'<row><c r="XFD1"/></row>', 9_000)), FAR_MORE),
    "json: lists": (lambda: b'{"a":[' + b"[]," * 3 * MB + b"0]}", FAR_MORE),
    "json: documents": (lambda: b'{"a":1}' + b" 1" * 200_000, TOO_MANY),
    "csv: a question too many": (lambda: HEADER + b"Q?,a,b,c,d,A\n" * OVER, TOO_MANY),
    "csv: wide rows": (lambda: HEADER + (b"ab," * 150 + b"\n") * OVER, FAR_MORE),
    "csv: one row": (lambda: HEADER + b"ab," * 3 * MB, FAR_MORE),
    "csv: blank rows": (lambda: HEADER + b" , ,\n" * LINES, NONE_READ),
    "csv: open quotes": (lambda: HEADER + b'a","\n' * LINES, FAR_MORE),
    "gift: a question too many": (lambda: b"Q?{=a ~b}\n\n" * OVER, TOO_MANY),
    "gift: one paragraph": (lambda: b"Q?{T}\n" * LINES, TOO_MANY),
    "gift: one question": (lambda: b"Q?{=a\n" + b"~bb\n" * LINES, NONE_READ),
    "aiken: a question too many": (lambda: b"Q?\nA. a\nB. b\nANSWER: A\n" * OVER, TOO_MANY),
    "aiken: one question": (lambda: b"ANSWER: A\nQ?\n" + b"A. aa\n" * LINES, FAR_MORE),
    "aiken: no answers": (lambda: b"ANSWER: A\n" + b"Q?\nA. a\n\n" * (LINES // 3), TOO_MANY),
    "opentriviaqa: a question too many": (lambda: b"#Q Q?\n^ a\nA a\nB b\n" * OVER, TOO_MANY),
    "opentriviaqa: one question": (lambda: b"#Q " + WIDE + b" ab" * 3 * MB + b"\n^ a", FAR_MORE),
    "opentriviaqa: a key": (
        lambda: b"#Q Q\n^ " + WIDE + b" ab" * 3 * MB + b"\nA a\nB b",
        FAR_MORE,
    ),
    "json: one answer": (lambda: OPENTDB % (WIDE + b" ab" * 3 * MB), FAR_MORE),
    "csv: one cell": (lambda: HEADER + WIDE + b" ab" * 3 * MB, FAR_MORE),
    "csv: long rows": (lambda: HEADER + (WIDE + b"x" * 490 + b",a,b,c,d,A\n") * OVER, TOO_MANY),
    "aiken: long rows": (lambda: (WIDE + b"x" * 490 + b"\nANSWER: A\n") * OVER, TOO_MANY),
    "gift: long rows": (lambda: (WIDE + b"x" * 490 + b"\\:{T}\n") * OVER, TOO_MANY),
    "text: numbered lines": (lambda: b"1. Q?\n" * 189_000, TOO_MANY),
    "text: long lines": (
        lambda: b"Answer: x\nQ?\n" + (b"a) *x (" * 1400 + b"\n") * 1000,
        NONE_READ,
    ),
    "xml: tags": (lambda: b"<quiz>" + b"<a/>" * 2 * MB, FAR_MORE),
    "xml: a question too many": (lambda: b"<quiz>" + b"<question/>" * OVER + b"</quiz>", TOO_MANY),
    "text: lines": (lambda: b"\xe9\n" * 5 * MB, FAR_MORE),
    "text: control characters": (lambda: b"\x01" * 10 * MB, "neither text"),
}


def read_under_the_cap(file) -> dict:
    import resource  # Windows has none.

    from games.quizzes import formats

    limit = psutil.Process().memory_info().vms + LEFT_FOR_THE_READER
    resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    started = time.process_time()
    try:
        said = "read" if formats.read_file(file).items else NONE_READ
    except (formats.Unreadable, MemoryError) as error:
        said = repr(error.__context__ if isinstance(error.__context__, MemoryError) else error)
    return {"said": said, "seconds": round(time.process_time() - started, 2)}


def in_a_child(work) -> None:
    """So that what one case leaves on the heap neither helps nor hinders the next."""
    if not os.fork():
        try:
            work()
        finally:
            sys.stdout.flush()
            os._exit(0)
    os.wait()


def try_case(name: str) -> None:
    with TemporaryFile(buffering=0) as file:
        in_a_child(lambda: file.write(CASES[name][0]()))
        file.seek(0)
        in_a_child(lambda: print(json.dumps({"case": name} | read_under_the_cap(file))))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from games.quizzes import formats

    # chardet loads its tables at its first use, and a process keeps them.
    formats.read("Café?{T}".encode())

    for case in CASES:
        if case.startswith(tuple(sys.argv[1:]) or ""):
            try_case(case)
