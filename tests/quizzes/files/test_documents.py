"""Word, PDF, older workbooks, JSON and XML."""

import json
from base64 import b64encode

import pytest

from games.quizzes import formats
from games.quizzes.formats import documents, zips

from .support import keyed, read, xlsx
from .test_cases import CASES

pytestmark = pytest.mark.once

FISH = ("Which is a fish?", "choice", "Trout")
LONG = (
    "Which of these animals spends most of its day standing quite still at the edge of the water, "
    "waiting for a fish to swim past?"
)


@pytest.mark.parametrize("name", ["worksheet.docx", "worksheet.pdf"])
def test_a_worksheet_keeps_its_automatic_letters_bold_keys_powers_and_rounds(name):
    reading = formats.read((CASES / name).read_bytes())
    power = ("What is 2³ if 1 < 2 & 2 < 3?", "choice", "8")
    assert (keyed(reading)[:3], reading.skipped) == ([FISH, (LONG, "choice", "Heron"), power], [])
    assert reading.title == "River worksheet"
    assert [item.round for item in reading.items[:3]] == ["Animals", "Animals", "Numbers"]


def test_a_word_document_brings_its_pictures_and_equations():
    reading = formats.read((CASES / "worksheet.docx").read_bytes())
    first, *_others, last = reading.items
    assert (first.alt, reading.pictures[first.picture][:4]) == ("A river", b"\x89PNG")
    assert last.text == r"What is twice \(\frac{1}{{x}^{0}}\)?"


@pytest.mark.parametrize("name", ["sheet.xls", "sheet.ods"])
def test_an_older_workbook_reads_as_it_is_shown(name):
    reading = formats.read((CASES / name).read_bytes())
    assert keyed(reading)[:2] == [
        ("What is 2³?", "choice", "8"),
        ("What is half?", "choice", "50%"),
    ]
    assert (reading.items[2].kind, reading.items[2].correct) == ("boolean", (0,))
    assert reading.skipped == [("sheet “Old”", "It is hidden.")]


@pytest.mark.parametrize("name", ["worksheet.docx", "worksheet.pdf", "sheet.xls", "sheet.ods"])
def test_a_document_that_is_cut_short_or_takes_too_long_is_refused(name, monkeypatch):
    with pytest.raises(formats.Unreadable, match="damaged"):
        formats.read((CASES / name).read_bytes()[:900])
    monkeypatch.setattr(documents, "SECONDS", 0)
    with pytest.raises(formats.Unreadable, match="more than 0 seconds"):
        formats.read((CASES / name).read_bytes())


def test_text_in_one_column_of_a_workbook_is_read_as_text():
    lines = ["1. Which is a fish?", "a) Otter", "b) Trout", "Answer: b"]
    assert keyed(formats.read(xlsx(*([line] for line in lines)))) == [FISH]


ASKED = {"question": "Which is a fish?"}
TWO = ["Otter", "Trout"]
FLAGGED = [{"text": "Otter", "isCorrect": False}, {"text": "Trout", "isCorrect": True}]


@pytest.mark.parametrize(
    "question",
    [
        ASKED | {"choices": TWO, "correctAnswer": "B"},
        ASKED | {"answers": TWO, "correct": "Trout", "id": 4},
        ASKED | {"options": {"a": "Otter", "b": "Trout"}, "answer": "b"},
        ASKED | {"answers": {"Otter": False, "Trout": True}},
        ASKED | {"A": "Otter", "B": "Trout", "answer": "B"},
        ASKED | {"correctAnswer": "Trout", "incorrectAnswers": ["Otter"]},
        ASKED | {"options": ["A) Otter", "B) Trout"], "answer": 2},
        {"q": "Which is a fish?", "options": TWO, "a": "Trout"},
        {"text": "Which is a fish?", "answers": FLAGGED},
        {"pregunta": "Which is a fish?", "opciones": TWO, "respuesta": "Trout"},
    ],
)
def test_home_made_json_is_read_wherever_its_questions_stand(question):
    for document in ([question], {"title": "Rivers", "quiz": {"questions": [question]}}):
        reading = read(f"Here it is:\n```json\n{json.dumps(document, indent=2)}\n```\nEnjoy!")
        assert (keyed(reading), reading.skipped) == ([FISH], [])


def test_the_whole_file_says_whether_json_counts_from_0():
    def rounds(*keys):
        lists = [[ASKED | {"options": TWO, "answer": key}] for key in keys]
        return json.dumps([{"name": f"R{n}", "questions": each} for n, each in enumerate(lists)])

    assert [(i.round, *i.correct) for i in read(rounds(1, 0)).items] == [("R0", 1), ("R1", 0)]
    assert (read(rounds(1, 1)).items, list(read(rounds(1, 1)).doubts)) == ([], ["keys"])


def test_kahoots_and_razzias_kinds_become_ours():
    choices = [{"answer": "Otter", "correct": False}, {"answer": "<b>Trout</b>", "correct": True}]
    usual = ASKED | {"time": 20000, "pointsMultiplier": 2, "choices": choices}
    kinds = ["quiz", "multiple_select_quiz", "jumble", "survey"]
    kahoot = [usual | {"type": kind} for kind in kinds]
    kahoot += [usual | {"type": "open_ended", "choices": choices[1:]}]
    kahoot += [ASKED | {"type": "slider", "pointsMultiplier": 1, "choiceRange": {"correct": 3.5}}]
    reading = read(json.dumps({"title": "Rivers", "questions": kahoot}))
    assert [each[1:] for each in keyed(reading)] == [
        *(("choice", "Trout"), ("multiple", "Trout"), ("order", *TWO), ("poll",)),
        *(("typed", "Trout"), ("number", "3.5")),
    ]
    assert (reading.title, reading.items[0].seconds, reading.items[0].weight) == ("Rivers", 20, 2)

    usual = ASKED | {"answers": TWO, "cooldown": 5, "time": 15}
    razzia = [usual | {"solution": 1}, usual | {"type": "multi", "solutions": [0, 1]}, usual]
    razzia += [usual | {"type": "estimation", "solutions": [50], "options": {"margin": 10}}]
    reading = read(json.dumps({"subject": "Rivers", "questions": razzia}))
    assert [each[1:] for each in keyed(reading)] == [
        *(("choice", "Trout"), ("multiple", *TWO), ("poll",), ("number", "50"))
    ]
    assert (reading.title, reading.items[3].tolerance) == ("Rivers", 10)


def moodle(kind, *answers, more=""):
    listed = (f'<answer fraction="{n}"><text>{text}</text>{more}</answer>' for n, text in answers)
    html = '<![CDATA[<p>H<sub>2</sub>O?</p><img src="@@PLUGINFILE@@/a%20b.png" alt="Drop">]]>'
    file = f'<file name="a b.png" encoding="base64">{b64encode(b"picture").decode()}</file>'
    text = f'<questiontext format="html"><text>{html}</text>{file}</questiontext>'
    return f'<question type="{kind}">{text}{more}{"".join(listed)}</question>'


PAIR = "<subquestion><text>{}</text><answer><text>{}</text></answer></subquestion>"
MOODLE = "<quiz>{}</quiz>".format(
    '<question type="category"><category><text>top</text></category></question>'
    + moodle("multichoice", (50, "a"), (50, "b"), (-100, "c"), more="<single>false</single>")
    + moodle("truefalse", (0, "true"), (100, "false"))
    + moodle("shortanswer", (100, "List&lt;b&gt;"), more="<usecase>1</usecase>")
    + moodle("numerical", (100, "1.500"), more="<tolerance>0.5</tolerance>")
    + moodle("calculated")
    + moodle("matching", more="".join(PAIR.format(*each) for each in ("ab", "cd")))
    + moodle("essay")
)


def test_moodle_xml_gives_its_kinds_and_pictures():
    reading = read(MOODLE)
    assert keyed(reading) == [
        ("H₂O?", "multiple", "a", "b"),
        ("H₂O?", "boolean", "False"),
        ("H₂O?", "typed", "List<b>"),
        ("H₂O?", "number", "1.500"),
        ("H₂O?", "match", "a -> b", "c -> d"),
        ("H₂O?", "open"),
    ]
    first, _truth, typed, number, *_others = reading.items
    assert (first.alt, reading.pictures[first.picture]) == ("Drop", b"picture")
    assert (typed.marking, number.tolerance) == ("exact", 0.5)
    assert reading.skipped == [
        ("question 5", "Questions of the type “calculated” are not supported.")
    ]


def canvas(kind, condition, cardinality=None):
    labels = "".join(
        f'<response_label ident="{n}"><mattext>{text}</mattext></response_label>'
        for n, text in enumerate(TWO, 7)
    )
    choices = f"<render_choice>{labels}</render_choice>"
    choices = f'<response_lid rcardinality="{cardinality}">{choices}</response_lid>'
    html = "&lt;p&gt;Which?&lt;img src='$IMS-CC-FILEBASE$/My%20files/a.png?v=1'&gt;&lt;/p&gt;"
    return f"""<item><itemmetadata><qtimetadata><qtimetadatafield>
      <fieldlabel>question_type</fieldlabel>
      <fieldentry>{kind}_question</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
      <presentation><material><mattext texttype="text/html">{html}</mattext></material>
      {choices if cardinality else ""}</presentation><resprocessing>
      <respcondition><conditionvar><varequal>7</varequal></conditionvar>
      <displayfeedback/></respcondition>
      <respcondition><conditionvar>{condition}</conditionvar><setvar>100</setvar></respcondition>
      </resprocessing></item>"""


QTI = (
    '<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
    + '<assessment title="Rivers">'
    + canvas("multiple_choice", "<varequal>8</varequal>", "Single")
    + canvas(
        "multiple_answers", "<not><varequal>7</varequal></not><varequal>8</varequal>", "Multiple"
    )
    + canvas("short_answer", "<varequal>Cod</varequal><varequal>Eel</varequal>")
    + canvas("numerical", "<varequal>6.0</varequal><vargte>5.0</vargte><varlte>7.0</varlte>")
    + canvas("file_upload", "")
    + "</assessment></questestinterop>"
)


def test_canvas_gives_its_kinds_and_from_its_zip_its_pictures():
    parts = {
        "imsmanifest.xml": b"",
        "q/q.xml": QTI.encode(),
        "web_resources/My files/a.png": b"png",
    }
    for reading in (read(QTI), formats.read(zips.pack(parts))):
        assert [each[1:] for each in keyed(reading)] == [
            *(("choice", "Trout"), ("multiple", "Trout"), ("typed", "Cod", "Eel"), ("number", "6"))
        ]
        assert (reading.title, reading.items[3].tolerance, len(reading.skipped)) == ("Rivers", 1, 1)
    assert reading.pictures[reading.items[0].picture] == b"png"
