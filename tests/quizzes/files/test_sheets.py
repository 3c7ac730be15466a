from datetime import date, time

import pytest

from games.quizzes import formats

from .support import HEADER, SHEET, altered, keyed, read, xlsx

PLAIN = "Question|Option A|Option B|Correct answer\nCafé’s city?|Zürich|Málaga|B\n"
COLUMNS = HEADER.strip().split(",")


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_usual_separator_encoding_and_line_end_reads_alike(separator, encoding):
    for end in ("\n", "\r\n", "\r"):
        reading = formats.read(PLAIN.replace("|", separator).replace("\n", end).encode(encoding))
        assert keyed(reading) == [("Café’s city?", "choice", "Málaga")]
        assert len(reading.notes) == (encoding == "cp1252")


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nQUESTION;ANSWER_1;ANSWER_2;correctAnswer\nQ?;no;yes;2",
        "My quiz,,,\n\n,,,\nQuestion,A,B,Key,,\n\nQ?,no,yes,b,,\n,,,\nQuestion,A,B,Key,,\n",
        "Answer,Choice 2,Question,Choice 1\n YES ,yes,Q?,no",
        "```csv\nQuestion,A,B,Answer\nQ?,no,yes,B) yes\n```\n",
        "Question,Correct Answer,Incorrect Answer 1（Optional）\nQ?,yes,no",
        "Question,Correct answer,Answer 2,Answer 3\nQ?,yes,no,maybe",
        "Question,A,B,Key,No.\nQ?,no,yes,２,1\n,,,,2\n,,,,3",
        ",,,,,,,\n1.0,Q?,no,yes,,,20.0,2.0\n2,,,,,,,",
        "x,x,x,x,x,x,x,x\n1,Q?,no,yes,,,20 seconds,2",
        "Question #,Question Text,Answer 1,oops,,,,\n1,Q?,no,yes,,,20,2",
    ],
)
def test_headers_are_found_however_they_are_spelled_and_wherever_they_stand(text):
    assert keyed(read(text)) == [("Q?", "choice", "yes")]


@pytest.mark.parametrize(
    ("row", "right"),
    [
        ("w,x,y,z,2.0", ["x"]),
        ("w,x,y,z,Option C", ["y"]),
        ("w,x,y,z,1 and 3", ["w", "y"]),
        ("w,x,y,z,1.3", ["w", "y"]),
        ("w,x,y,z,w; z", ["w", "z"]),
        ("w,,y,z,3", ["y"]),
        ("10,20,30,40,30", ["30"]),
        ("Polish,polish,,,polish", ["polish"]),
        ("1,2,4,8,2", ["2"]),
    ],
)
def test_a_key_is_a_number_a_letter_or_the_text(row, right):
    reading = read(f"{HEADER}Q?,{row}")
    assert keyed(reading) == [("Q?", "choice", *right)]
    assert len(reading.notes) == (len(right) > 1)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Q?,B,A,O,AB,A", "as a letter it means “B”; as text it means “A”"),
        ("Q?,w,x,,,3", "names none of the choices"),
        ("Q?,w,x,y,z,2.2", "names none of the choices"),
        ("Q?,w,x,y,z,", "No answer is marked"),
        ("Q?,w,w,y,z,3", "“w” is there twice"),
        ("Q?,,,,,2", "no choices"),
        ("Q?,,,,,2.0", "no choices"),
        (",w,x,y,z,1", "no text"),
        ("Q, then?,w,x,y,1,2", "more cells than the header"),
        ('"Q?,w,x,y,z,1', "never closed"),
        ("Q\0?,w,x,y,z,1", "U+0000"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_import(row, reason):
    reading = read(f'{HEADER}\n{row}\n"Hamlet" is?,"a, play",b,,,1')
    assert keyed(reading) == [('"Hamlet" is?', "choice", "a, play")]
    [skipped] = reading.skipped
    assert skipped.where == "row 3"
    assert reason in skipped.reason


def test_a_round_number_without_choices_is_a_typed_answer():
    assert keyed(read(f'{HEADER}Q?,,,,,"2,000"')) == [("Q?", "typed", "2,000")]


@pytest.mark.parametrize(
    ("others", "right"),
    [("w,x,y,z,4", "8"), ("w,x,y,z,y", "4"), ("2,3,4,5,3", None)],
)
def test_the_other_keys_settle_one_that_could_be_a_position_or_a_text(others, right):
    reading = read(f"{HEADER}Q?,1,2,4,8,4\nR?,{others}")
    assert keyed(reading)[:1] == ([("Q?", "choice", right)] if right else [])
    assert list(reading.doubts) == ([] if right else ["keys"])


@pytest.mark.parametrize(
    ("keys", "right"), [("013", "wxz"), ("124", "wxz"), ("0144", "wzz"), ("04", "wz")]
)
def test_the_whole_column_says_whether_keys_count_from_0(keys, right):
    reading = read(HEADER + "".join(f"Q?,w,x,y,z,{key}\n" for key in keys))
    assert "".join(each[2] for each in keyed(reading)) == right


@pytest.mark.parametrize(
    "text",
    [
        "Q?,no,yes,B\nQ?,no,yes,B",
        "1;Q?;no;yes;yes;20 s\n2;Q?;no;yes;yes;20 s",
        "Q?\tyes\tno\tyes\nQ?\tyes\tno\tyes",
        "Kysymys,Eka,Toka,Oikea\nQ?,no,yes,2\nQ?,no,yes,2",
        "Question,First,Second,Answer\nQ?,no,yes,B\nQ?,no,yes,B",
        "Question,Answer,Answer,Correct\nQ?,no,yes,2\nQ?,no,yes,2",
        "Question,A,B\nQ?,no,*yes\nQ?,no,yes*",
        "Domanda,Risposta A,Risposta B,Risposta corretta\nQ?,no,yes,Risposta B\nQ?,no,yes,yes",
        "Pergunta,Opções,Resposta\nQ?,no | yes,B\nQ?,no|yes,B",
        "Question;Options;Answer\nQ?;['no', 'yes'];B\nQ?;no, yes;B",
        'Question,Answers,Correct\nQ?,"A) no\nB) yes",B\nQ?,"A. no, B. yes",B',
        'Question,Answer\n"Q?\na) no\nb) yes",b\nQ? a) no b) yes,b',
        "Type,Question,A,B,Answer\nDuo,Q?,no,yes,B\nCash,Q?,no,yes,B",
        "MCQ,Choices,Correct\nQ?,a-> no || b-> yes,b\nQ?,a-> no || b-> yes,b",
        "Question,Answer,Distractors\nQ?,yes,no;maybe\nQ?,yes,no;never",
    ],
)
def test_columns_are_told_by_any_header_or_by_what_is_in_them(text):
    reading = read(text)
    assert (keyed(reading), reading.skipped) == ([("Q?", "choice", "yes")] * 2, [])
    assert {len(item.choices) for item in reading.items} <= {2, 3}


@pytest.mark.parametrize(
    "text", ["Q?,yes,no,never\nQ?,yes,no,never", "Question,Answer,Key\nQ?,yes,b"]
)
def test_columns_that_nothing_tells_apart_are_asked_about(text):
    reading = read(text)
    assert (reading.items, list(reading.doubts)) == ([], ["columns"])
    told = formats.read(text.encode(), formats.Options(("question", "key", "wrong")))
    assert keyed(told)[0] == ("Q?", "choice", "yes")


def test_a_column_shows_that_its_options_are_the_wrong_ones_or_that_it_follows_a_category():
    assert (
        keyed(read("Question,A,B,Answer" + "\nQ?,no,never,yes" * 3))
        == [("Q?", "choice", "yes")] * 3
    )
    assert keyed(read("Art\tWho?\tMiró\nArt\tWhen?\t1925"))[1] == ("When?", "typed", "1925")


def test_blookets_typing_rows_are_typed():
    header = (
        "Question #,Question Text,Answer 1,Answer 2,Answer 3,Answer 4,Time Limit,Correct Answer\n"
    )
    rows = "1,Q?,14,x=14,,,,,,typing\n2,R?,yes,no,,,20,1,,typing\n"
    for text in (header + rows, rows):
        assert keyed(read(text)) == [("Q?", "typed", "14", "x=14"), ("R?", "typed", "yes")]


def test_in_kahoots_layout_a_number_is_a_position():
    header = ["Question - max 95 characters", *(f"Answer {n} - max 60 characters" for n in "1234")]
    header += ["Time limit (sec) – 5, 10 or 20 secs", "Correct answer(s) - choose at least one"]
    header[4] = "overwritten"
    reading = formats.read(xlsx([None, *header], [1, "2³?", 1, 2, 4, 8, 20, 4], [2]))
    assert (reading.format, keyed(reading)) == ("Kahoot sheet", [("2³?", "choice", "8")])
    assert reading.skipped == reading.notes == []


def test_quizizzs_types_become_our_kinds_or_are_named():
    reading = read(
        "Question Text,Question Type,Option 1,Option 2,Correct Answer,Time in seconds,Image Link\n"
        'A?,Checkbox,x,y,"1,2",,http://127.0.0.1:9/a.png\n'
        "B?,Fill-in-the-Blank,x,y,,900,\nC?,Poll,x,y,,0:45,\nD?,Draw,,,,,\nE?,Open-Ended,,,,,"
    )
    assert keyed(reading) == [
        ("A?", "multiple", "x", "y"),
        ("B?", "typed", "x", "y"),
        ("C?", "poll"),
        ("E?", "open"),
    ]
    assert [item.seconds for item in reading.items] == [30, 600, 45, 30]
    assert [skipped.where for skipped in reading.skipped] == ["row 5"]
    assert reading.notes == [
        ("row 2", "The picture “http://127.0.0.1:9/a.png” was not fetched."),
        ("row 3", "The time “900” was changed to 600 seconds."),
    ]


def test_a_question_and_an_answer_alone_are_typed_or_true_or_false():
    reading = read(
        "Pub night\nQuestion,Answer,Category,Difficulty,Author\nA?,007,film,Hard,x\nB?,FALSE"
    )
    assert keyed(reading) == [("A?", "typed", "007"), ("B?", "boolean", "False")]
    assert (reading.title, reading.entries[0].category, reading.entries[0].difficulty) == (
        "Pub night",
        11,
        "hard",
    )
    assert reading.notes == [("row 3", "The column “Author” was not read.")]


@pytest.mark.parametrize(
    ("header", "cells", "numbers"),
    [
        (
            "Question|Kind|Answer",
            "1,500|1.609|1 609|－１７|3/4|1/3",
            "1500|1.609|1609|-17|0.75|1/3",
        ),
        ("Question|Kind|Answer", "3,14|384.400|1,500", "3.14|384400|1.500"),
        ("Pregunta|Tipo|Respuesta", "384.400|1,500|10²", "384400"),
        ("Pregunta|Tipo|Respuesta", "3.14|384,400", "3.14|384400"),
    ],
)
def test_numbers_are_read_in_the_files_convention(header, cells, numbers):
    reading = read(header + "".join(f"\nQ?|number|{cell}" for cell in cells.split("|")))
    assert [item.choices[0] for item in reading.items] == numbers.split("|")
    assert list(reading.doubts) == (["decimal_mark"] if numbers == "384400" else [])


def test_a_cell_that_holds_a_number_needs_no_convention():
    rows = [["Q?", "number", cell] for cell in ((384400, "#,##0"), 1.609)]
    reading = formats.read(xlsx(["Pregunta", "Tipo", "Respuesta"], *rows))
    assert [item.choices[0] for item in reading.items] == ["384400", "1.609"]


@pytest.mark.parametrize(
    ("more", "cells", "tolerance"),
    [
        ("", "", 0),
        (";Tolerance;Marking", "", 0),
        (";Tolerance", "", None),
        (";Tolerance", ";0,5", 0.5),
        (";Tolerance;Marking", ";nearest", None),
    ],
)
def test_a_number_is_exact_unless_its_sheet_says_otherwise(more, cells, tolerance):
    [item] = read(f"Question;Kind;Answer{more}\n7 × 8?;number;56{cells}").items
    assert item.tolerance == tolerance


def test_a_cell_reads_as_its_author_sees_it():
    cells = {
        "True": True,
        "0.3": 0.1 + 0.2,
        "50%": (0.5, "0%"),
        "$1,200.50": (1200.5, '"$"#,##0.00'),
        "5 €": (5, "0\\ [$€-407]"),
        "007": (7, "000"),
        "1 1/2": (1.5, "# ?/?"),
        "1/2": (date(2024, 1, 2), "m/d"),
        "July 4, 1776": "July 4, 1776",
        "20 July 1969": (date(1969, 7, 20), "d mmmm yyyy"),
        "3:15": (time(3, 15), "h:mm"),
    }
    rows = [["Q?", cell, "other", None, None, "A"] for cell in cells.values()]
    reading = formats.read(xlsx(COLUMNS, *rows))
    assert [item.choices[0] for item in reading.items] == list(cells)
    assert [note.where for note in reading.notes] == ["row 9", "row 11", "row 12"]


def test_keys_that_became_dates_or_booleans_still_name_their_choices():
    rows = [["A?", *"wxyz", date(2024, 3, 1)], ["B?", True, False, None, None, False]]
    reading = formats.read(xlsx(COLUMNS, *rows))
    assert keyed(reading) == [("A?", "choice", "w", "y"), ("B?", "boolean", "False")]


def test_a_formula_gives_its_result_and_one_without_a_result_is_named():
    data = xlsx(
        COLUMNS, *(["Q?", "x", "y", cell, None, "C"] for cell in ("=1+1", "=2+2", "#NAME?"))
    )
    reading = formats.read(altered(data, SHEET, b"<f>1+1</f><v></v>", b"<f>1+1</f><v>2</v>"))
    assert keyed(reading) == [("Q?", "choice", "2")]
    assert [skipped.reason.split("“")[1][:4] for skipped in reading.skipped] == ["=2+2", "#NAM"]


def test_every_sheet_is_read_or_named():
    quiz = [["Question", "Answer"], ["Q?", "x"]]
    reading = formats.read(xlsx(Notes=[["Hello"]], One=quiz, Empty=[], Hidden=quiz, Two=quiz))
    assert [entry.where for entry in reading.entries if entry.item] == [
        "sheet “One”, row 2",
        "sheet “Two”, row 2",
    ]
    assert [skipped.where for skipped in reading.skipped] == ["sheet “Notes”", "sheet “Hidden”"]


@pytest.mark.parametrize(("keys", "suggested"), [("11112", True), ("11122", False), ("11", False)])
def test_shuffling_is_suggested_when_nearly_every_key_is_the_same(keys, suggested):
    assert (
        read(HEADER + "".join(f"Q?,w,x,y,z,{key}\n" for key in keys)).suggest_shuffle is suggested
    )
