import json
from base64 import b64encode
from urllib.parse import quote, quote_plus

import pytest

from games.quizzes import formats

from .support import keyed, read


@pytest.mark.parametrize(
    ("source", "question"),
    [
        ("::T::Q? {~a =b#Well done}", ("Q?", "choice", "b")),
        ("Ice is {~hot=cold} today.", ("Ice is _____ today.", "choice", "cold")),
        ("$CATEGORY: x\n// note\nQ?\n{true}", ("Q?", "boolean", "True")),
        ("Q?{~%50%a ~%50%b ~%-100%c}", ("Q?", "multiple", "a", "b")),
        ("Q?{}", ("Q?", "open")),
        ("Q?{=a->b =c -> d = -> e}", ("Q?", "match", "a -> b", "c -> d", "-> e")),
        ("Q?{=a =b =%50%c}", ("Q?", "typed", "a", "b")),
        (r"1 \= \{x\}\: a\\n\nb{=\~\# ~y}", ("1 = {x}: a\\n\nb", "choice", "~#")),
        ("[html]<p>x<sup>2</sup> &lt; 4?</p>{=<b>a</b> ~b}", ("x² < 4?", "choice", "a")),
        ("Is <b> a tag?{=<b> ~b}", ("Is <b> a tag?", "choice", "<b>")),
        ("Q?{\n~x = 1\n\n=x = 2\n}", ("Q?", "choice", "x = 2")),
    ],
)
def test_gift_gives_the_question_and_its_key(source, question):
    reading = read(source)
    assert (reading.format, keyed(reading), reading.skipped) == ("GIFT", [question], [])


def test_gift_needs_no_blank_lines_and_keeps_tolerances_and_general_feedback():
    reading = read("A?{#1822:5}\nB?{\n#0.1..0.5\n}\n::C::C?{#3####Because.}")
    assert [(i.text, *i.choices, i.tolerance, i.explanation) for i in reading.items] == [
        ("A?", "1822", 5, ""),
        ("B?", "0.3", 0.2, ""),
        ("C?", "3", 0, "Because."),
    ]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Just words.", "no answers in braces"),
        ("Q?{=a ~b", "one pair of braces"),
        ("{=a} and {=b}", "one pair of braces"),
        ("Q?{~a ~b}", "No answer is marked"),
        ("Q?{=1+1=2 ~1+1=3}", "may be text or a new answer"),
        ("Q?{#many}", "not a number"),
    ],
)
def test_gift_names_what_it_cannot_take(source, reason):
    reading = read(f"A?{{T}}\n\n{source}\n\nB?{{F}}")
    assert [item.text for item in reading.items] == ["A?", "B?"]
    [skipped] = reading.skipped
    assert skipped.where == "line 3"
    assert reason in skipped.reason


def test_aiken_survives_its_neighbours_mistakes():
    reading = read(
        "History\n\nA. Lincoln was?\na)tall\nb. very\nshort\nanswer: a\n"
        "Unfinished?\nA. x\nB. y\n\nWhich?\nI. Mars\nA) x\nB) y\nANSWER: B\n\n"
        "Gap?\nA. x\nC. y\nANSWER: C\nBeyond?\nA. x\nB. y\nANSWER: E"
    )
    assert (reading.format, reading.title) == ("Text", "History")
    assert keyed(reading) == [
        ("A. Lincoln was?", "choice", "tall"),
        ("Which?\nI. Mars", "choice", "y"),
    ]
    assert reading.items[0].choices == ("tall", "very short")
    assert [skipped.where for skipped in reading.skipped] == ["line 8", "line 18", "line 22"]


def test_opentriviaqa_may_mix_line_ends():
    reading = formats.read(
        "#Q Café?\r\nA second line\n^ é\nA e\r\nB é\n\n".encode("cp1252")
        + "#Q “Yes”?\n^ True\nA True\nB False\n#Q Lost?\n^ z\nA x\nB y\n".encode("cp1252")
    )
    assert keyed(reading) == [
        ("Café?\nA second line", "choice", "é"),
        ("“Yes”?", "boolean", "True"),
    ]
    assert reading.skipped == [("line 11", "The answer “z” is not among the choices.")]
    assert [note.where for note in reading.notes] == ["the file"]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("&", "&amp;").replace("<", "&lt;"),
        quote,
        quote_plus,
        lambda text: b64encode(text.encode()).decode(),
    ],
)
def test_open_trivia_db_reads_in_each_of_its_encodings(encode):
    result = {"type": "multiple", "difficulty": "easy", "category": "Science & Nature"}
    result |= {"question": "Is 1+1 <b>?", "correct_answer": "None of the above"}
    result = {name: encode(value) for name, value in result.items()}
    reply = json.dumps({"results": [result | {"incorrect_answers": [encode("&amp;")]}, result]})
    reading = read(f"{reply}\n{reply}")
    assert keyed(reading) == [("Is 1+1 <b>?", "choice", "None of the above")] * 2
    assert reading.items[0].choices == ("&amp;", "None of the above")
    assert (reading.entries[2].category, reading.entries[2].difficulty) == (17, "easy")
    assert [skipped.where for skipped in reading.skipped] == ["question 2", "question 4"]
