import random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED

import pytest

from games.questions import Item
from games.quizzes import formats
from games.quizzes.formats import zips

from .support import HEADER, SHEET, altered, keyed, problem_with, unpack, xlsx
from .test_documents import MOODLE, QTI

BOOK = xlsx(["Question", "Answer"], ["Q?", "x"])
ITEM = Item(text="Q?", choices=("x", "y"), correct=(1,), picture="p")
ARCHIVE = formats.archive("Title", [ITEM], {"p": b"picture"})
ENTITIES = b'<!DOCTYPE w [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><worksheet'
TWIN_SHEET = b'<sheet name="Twin" sheetId="2" r:id="rId1"/></sheets>'


def with_rows(rows):
    return altered(BOOK, SHEET, b"</sheetData>", rows + b"</sheetData>")


def wide_rows(count):
    return b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, count))


REFUSED = {
    "nothing": (lambda: b" \n", "empty"),
    "prose": (lambda: b"Dear all,\nthe answer: none.\n", "No questions"),
    "prose in a workbook": (lambda: xlsx(["Once upon a time"]), "No questions"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) + b"{T}", "neither text"),
    "an old workbook": (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "is a .doc"),
    "another zip": (lambda: zips.pack({"a.txt": b"a"}), "no workbook"),
    "half a workbook": (lambda: BOOK[:2000], "cut short"),
    "half of JSON": (lambda: b'{"results": [\n{"a"', "line 2"),
    "other JSON": (lambda: b'{"name": "x"}', "nothing in it"),
    "deep JSON": (lambda: b'{"a":' + b"[" * 100_000, "too deeply"),
    "a newer archive": (lambda: altered(ARCHIVE, "quiz.json", b": 2", b": 3"), "newer"),
    "half of XML": (lambda: b"<quiz>\n<question", "line 2"),
    "entities in XML": (lambda: b'<!DOCTYPE quiz [<!ENTITY a "a">]><quiz>&a;</quiz>', "entities"),
    "too many bytes": (lambda: bytes(1_000_001), "larger than the limit"),
    "too many questions": (lambda: b"Q?{T}\n" * 11, "more than 10 questions"),
    "too many lines": (lambda: b"Q?{T}" + b"\n" * 200_000, "far more rows"),
    "too many columns": (lambda: HEADER.encode() + b"q," * 3_000, "far more rows"),
    "too many objects": (lambda: b'{"a":1}' * 6_000, "far more rows"),
    "a zip bomb": (lambda: zips.pack({"a": bytes(3_000_000)}, ZIP_DEFLATED), "Unpacked"),
    "unbounded compression": (lambda: zips.pack({"quiz.json": b"{}"}, ZIP_BZIP2), "damaged"),
    "XML entities": (lambda: altered(BOOK, SHEET, b"<worksheet", ENTITIES), "damaged"),
    "a flood of tags": (lambda: with_rows(b"<a/>" * 300_000), "far more rows"),
    "an absurd row": (lambda: with_rows(b'<row r="999999999999"/>'), "far more rows"),
    "absurd widths": (lambda: with_rows(wide_rows(1_000)), "far more rows"),
    "one part as two sheets": (
        lambda: altered(BOOK, "xl/workbook.xml", b"</sheets>", TWIN_SHEET),
        "damaged",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_is_no_quiz_or_past_a_limit_is_refused_with_the_cause(case, settings):
    make, cause = REFUSED[case]
    data = make()
    settings.MAX_UPLOAD_BYTES, settings.MAX_UNPACKED_BYTES = 1_000_000, 2_000_000
    settings.MAX_QUIZ_QUESTIONS = 10
    with pytest.raises(formats.Unreadable, match=cause):
        formats.read(data)


def test_a_file_at_the_limit_is_read(settings):
    settings.MAX_QUIZ_QUESTIONS = 10
    assert len(formats.read(b"Q?{T}\n" * 10).items) == 10


@pytest.mark.parametrize("claim", [b"A1:A1", b"A1:XFD1048576"])
def test_the_size_that_a_sheet_claims_is_ignored(claim):
    assert keyed(formats.read(altered(BOOK, SHEET, b"A1:B2", claim))) == [("Q?", "typed", "x")]


def test_an_archive_names_a_missing_picture_and_may_be_in_a_folder():
    reading = formats.read(zips.pack({"quiz/quiz.json": unpack(ARCHIVE)["quiz.json"]}))
    assert (reading.items[0].picture, reading.pictures) == (None, {})
    assert reading.notes == [("question 1", "“p” is not in the archive.")]


SEEDS = {
    "csv": f'{HEADER}"A, b?",1,2,4,8,"1,3"\nB?,True,False,,,a\n'.encode(),
    "kinds": b"Question;Type;A;B;Answer;Time;Tolerance\nQ;number;1,5;;;0:30;2\nQ;order;a;b;;9 s;",
    "blooket": b",,,\n1,Q?,a,b,c,d,20,3\n2,R?,a,b,,,20,1\n",
    "gift": b"::t::[html]A<br>{=a#f ~%50%b\\=####g} z\n\nB{#1..5}\nC{#=2:1 =%5%3}\nD{T}",
    "aiken": b"Q?\nA. x\nB) y\nANSWER: B\n\nR?\nA. x\nB. y\nANSWER: A\n",
    "opentriviaqa": b"#Q Q?\n^ y\nA x\nB y\n\n#Q R?\n^ x\nA x\nB y\n",
    "opentdb": b'[{"question":"Q%20","correct_answer":"a","incorrect_answers":["b"],"type":"x"}]',
    "prose": b"# T\n## R\n**1. Q?**\n- a) x  b) y*\n> z\n\n"
    b"2. R?\n1. x\n2. y\n```\nc\n```\nAnswers\n1-b 2-1",
    "pairs": b"Q: A?\nA: x (or y)\nType: number\nB? (z)\nC?\nx\n*y\nAnswers: B, A\n",
    "markdown": b"|Q|Options|A|\n|--|--|--|\n|<b>R</b>?|x;y|**y**|\n## S\n|1|[x]|0|\n",
    "no headers": b"1,Q?,x,y,B\n2,R?,x,y,1\n",
    "json": b'{"title":"T","questions":[{"question":"Q","answers":["a",{"text":"b"}],'
    b'"solution":1,"cooldown":1},'
    b'{"q":"R","options":{"a":"x","b":"y"},"answer":[0],"time":1000}]}',
    "moodle": MOODLE.encode(),
    "qti": QTI.encode(),
    "archive": ARCHIVE,
    "xlsx": xlsx(HEADER.split(","), ["Q?", (0.5, "0.0%"), (45000, "d-mmm"), "=A1", True, 1]),
}
MUTANTS = 300
PIECES = [bytes([byte]) for byte in b'\0\n\r\t ",;{}=~#%:.\\^-019AE<>[]*?|`)\x81\xff']
PIECES += [b"9" * 5000, b"1e999", b"\\ud800", b"null", "²".encode(), "٣".encode(), b"_xD800_"]


def mutated(data, chance):
    for _ in range(chance.randint(1, 4)):
        at, source = chance.randint(0, len(data)), chance.randint(0, len(data))
        piece = chance.choice([b"", chance.choice(PIECES), data[source : source + 12]])
        data = data[:at] + piece + data[at + chance.choice([0, 0, 1, len(piece), 5]) :]
    return data


def mutants(seed, chance, count):
    parts = unpack(seed) if seed.startswith(zips.SIGNATURE) else {}
    names = [name for name in parts if name in (SHEET, "xl/styles.xml", "quiz.json")]
    for _ in range(count):
        name = chance.choice([None, *names])
        yield (
            zips.pack(parts | {name: mutated(parts[name], chance)})
            if name
            else mutated(seed, chance)
        )


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
@pytest.mark.parametrize("name", SEEDS)
def test_a_damaged_file_gives_valid_questions_or_a_refusal_and_never_a_crash(name):
    read = 0
    for data in mutants(SEEDS[name], random.Random(name), MUTANTS):
        try:
            reading = formats.read(data)
        except formats.Unreadable as error:
            said = [str(error)]
        else:
            read += 1
            assert [problem_with(item) for item in reading.items] == [None] * len(reading.items)
            said = [text for entry in reading.skipped + reading.notes for text in entry]
        assert all(text.encode() and "\0" not in text for text in said)
    assert read
