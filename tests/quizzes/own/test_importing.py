import json
import re
from io import BytesIO, StringIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import translation
from msgspec.structs import replace
from PIL import Image

from accounts import rate_limits
from games.questions import Item
from games.quizzes import formats, importing, quota
from games.quizzes.editor import changes
from games.quizzes.formats import bounds
from games.quizzes.models import Question, Quiz
from games.quizzes.text import digest
from games.rooms.models import Room
from tests.trivia.quizzes import create_quiz

from .support import AS_SCRIPT, EVERY_KIND, numbered, picture

SHEET = b"""Question,Choice 1,Choice 2,Correct answer
One?,yes,no,A
Two?,yes,no,A
Broken?,yes,no,
Three?,yes,no,A
"""
OPENTDB = {
    "question": "Which is a fish?",
    "correct_answer": "Cod",
    "incorrect_answers": ["Cow", "Cat", "Crow"],
    "category": "Animals",
    "difficulty": "easy",
}


def upload(client, data, name="week 3.csv"):
    file = SimpleUploadedFile(name, data)
    return client.post("/quizzes/upload/questions", {"file": file}, headers=AS_SCRIPT)


def preview(client, data):
    return client.get(upload(client, data).json()["location"])


def save(client, page, **fields):
    client.post(page.wsgi_request.path, page.context["form"].initial | fields)
    return Quiz.objects.latest("pk")


@pytest.fixture
def import_quiz(db, tmp_path):
    def import_quiz(data, *options):
        (path := tmp_path / "round.dat").write_bytes(data)
        call_command("import_quiz", path, "--json", *options, stdout=(output := StringIO()))
        return json.loads(output.getvalue())

    return import_quiz


def test_the_preview_names_what_is_skipped_suggests_shuffling_and_saves_nothing(client):
    page = preview(client, SHEET)
    assert "Row 4: No answer is marked as right." in page.text
    assert "shuffling is suggested" in page.text
    assert not Quiz.objects.exists()
    quiz = save(client, page)
    assert (quiz.title, quiz.shuffle, quiz.questions.count()) == ("week 3", True, 3)


def test_a_question_is_mended_in_place_and_a_stale_tab_mends_nothing(client):
    page = preview(client, SHEET)
    source = page.context["entries"][2][-1]
    assert source == "Q: Broken?\nA) yes\nB) no\nAnswer: "
    address, fields = f"{page.wsgi_request.path}/2", {"was": digest(source), "text": f"{source}B"}
    assert [client.post(address, fields).status_code for _ in range(2)] == [302, 409]
    assert [item.correct for item in save(client, page).items()] == [(0,), (0,), (1,), (0,)]


@pytest.mark.parametrize("language", ["en", "es"])
def test_any_question_survives_being_read_again_unchanged(language):
    items = [*EVERY_KIND, replace(EVERY_KIND[4], choices=("1.609",), tolerance=None, round="Two")]
    reading = formats.read(formats.archive("T", items, {}))
    with translation.override(language):
        for index, entry in enumerate(reading.entries):
            formats.mend(reading, index, formats.source_of(entry))
    assert reading.items == items


def test_the_api_makes_lists_gives_and_deletes_ones_own_quizzes(client, bob):
    pasted = {"title": "Art", "text": "Round 1: Oils\n1. Who?\nA: Miró\nWhy: He did.\n2. Where?"}
    made = client.post("/api/v1/quizzes", pasted, "application/json")
    reply, address = made.json(), f"/api/v1/quizzes/{made.json()['id']}"
    assert (made.status_code, reply["questions"], reply["skipped"][0]["where"]) == (
        201,
        1,
        "line 5",
    )
    question = {"text": "Who?", "kind": "typed", "choices": ["Miró"], "correct": [0]}
    question |= {"seconds": None, "explanation": "He did.", "round": "Oils"}
    assert client.get(address).json() == {
        "id": reply["id"],
        "title": "Art",
        "questions": [question],
    }
    client.post("/api/v1/quizzes", {"file": SimpleUploadedFile("week 3.csv", SHEET)})
    listed = client.get("/api/v1/quizzes").json()
    assert [(each["title"], each["questions"]) for each in listed] == [("week 3", 3), ("Art", 1)]
    assert [client.delete(address).status_code for _ in range(2)] == [204, 404]


@pytest.mark.parametrize(
    ("body", "cause"),
    [({"text": "Dear diary"}, "line 1"), ({}, "text"), ({"text": "Who?,x,y,z"}, "which columns")],
)
def test_the_api_names_why_it_made_no_quiz(client, body, cause):
    reply = client.post("/api/v1/quizzes", body, "application/json")
    assert (reply.status_code, cause in reply.json()["message"]) == (400, True)
    assert not Quiz.objects.exists()


def test_saving_twice_makes_one_quiz(client):
    page = preview(client, SHEET)
    assert save(client, page) == save(client, page)


def test_a_preview_is_its_owners_alone(client, bob):
    address = upload(client, SHEET).json()["location"]
    client.force_login(bob)
    assert (client.get(address).status_code, client.post(address).status_code) == (404, 404)


def test_a_file_that_is_no_quiz_is_refused_with_the_reason(client):
    assert "No questions were found" in upload(client, b"Dear diary").json()["message"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_example_on_the_import_page_can_be_imported(client, import_quiz, language):
    page = client.get("/quizzes/import", headers={"accept-language": language}).text
    for name, choices in [("example", 3), ("prompt", 4)]:
        example = re.search(rf'id="{name}"[^>]*>([^<]+)', page)[1]
        [question] = import_quiz(example.encode(), "--dry-run")["questions"]
        assert (len(question["choices"]), question["correct"]) == (choices, [1])


def test_the_blank_template_is_read_and_cannot_be_saved(client):
    page = preview(client, client.get("/quizzes/template.xlsx").getvalue())
    assert "no question that can be imported" in page.text
    assert client.post(page.wsgi_request.path, {"title": "Empty"}).status_code == 400


def test_each_export_imports_back_unchanged(client, ann):
    items = [replace(EVERY_KIND[0], picture="p", alt="A map"), *EVERY_KIND[1:]]
    quiz = create_quiz(ann, 'Café "quiz"\r\n', items, {"p": picture()})
    archive, workbook = (client.get(f"/quizzes/{quiz.pk}/export.{e}") for e in ("zip", "xlsx"))
    assert archive["Content-Disposition"].endswith("caf%C3%A9-quiz.zip")
    assert save(client, preview(client, archive.getvalue())).items() == quiz.items()
    bare = [replace(item, picture=None) for item in items]
    assert save(client, preview(client, workbook.getvalue())).items() == bare
    assert Quiz.objects.count() == 3


@pytest.mark.parametrize(("seconds", "reason"), [(30, "not a JPEG"), (0, "took too long")])
def test_a_picture_that_is_left_out_is_noted(client, monkeypatch, seconds, reason):
    monkeypatch.setattr(importing, "SECONDS_FOR_PICTURES", seconds)
    data = formats.archive("T", [replace(EVERY_KIND[0], picture="p")], {"p": b"junk"})
    page = preview(client, data)
    [(where, note)] = page.context["notes"]
    assert (where, reason in note) == ("question 1", True)
    assert save(client, page).items() == EVERY_KIND[:1]


def test_uploads_are_rate_limited_and_only_the_last_few_are_kept(client, ann, settings):
    settings.RATE_LIMITS = True
    rate_limits.reset()
    assert [upload(client, SHEET).status_code for _ in range(31)] == [200] * 30 + [429]
    assert ann.uploads.count() == 5


def test_the_command_saves_a_quiz_for_its_owner_with_its_credit(import_quiz, ann):
    import_quiz(json.dumps([OPENTDB]).encode(), "--owner", "ANN")
    [item] = ann.quizzes.get(title="round").items()
    assert "Open Trivia DB" in item.explanation
    with pytest.raises(CommandError, match="No registered user is called “Zed”"):
        import_quiz(SHEET, "--owner", "Zed")


def test_the_bank_takes_what_it_can_hold_and_names_the_rest(import_quiz):
    fit = Item(text="Odd  one out?", choices=("a", "b", "c", "d"), correct=(2,))
    misfits = {
        "one right answer among four": EVERY_KIND[0],
        "no pictures": replace(fit, picture="p"),
        "500 characters": replace(fit, text="x" * 501),
        "names others by letter": replace(fit, choices=("a", "b", "c", "Both A and B")),
        "has this question": fit,
    }
    data = formats.archive("T", [fit, *misfits.values()], {"p": picture()})
    assert len(import_quiz(data, "--bank", "--dry-run")["skipped"]) == 4
    report = import_quiz(data, "--bank")
    for number, (reason, skipped) in enumerate(zip(misfits, report["skipped"], strict=True), 2):
        assert (skipped["where"], reason in skipped["reason"]) == (f"question {number}", True)
    added = Question.objects.get(source="staff")
    assert (added.text, added.right, added.wrong) == ("Odd one out?", "c", ["a", "b", "d"])


def test_the_bank_names_what_it_skips_in_the_files_order_and_may_skip_it_all(import_quiz):
    fit = Item(text="Odd one out?", choices=("a", "b", "c", "d"), correct=(2,))
    unreadable, misfit = replace(fit, correct=(9,)), EVERY_KIND[0]
    items = [fit, fit, misfit, unreadable, replace(fit, text="Even?"), fit, unreadable, misfit]
    for numbers in ([2, 3, 4, 6, 7, 8], range(1, 9)):
        report = import_quiz(formats.archive("T", items, {}), "--bank")
        assert [each["where"] for each in report["skipped"]] == [f"question {n}" for n in numbers]
    assert report["questions"] == []
    with pytest.raises(CommandError, match="no question that can be imported"):
        import_quiz(formats.archive("T", [unreadable], {}), "--bank")


def test_the_bank_keeps_the_source_and_filing_of_open_trivia_db(import_quiz):
    import_quiz(json.dumps([OPENTDB]).encode(), "--bank")
    added = Question.objects.get(source="opentdb")
    assert (added.right, added.category, added.difficulty) == ("Cod", 27, "easy")


def test_a_quiz_stays_saved_when_its_room_is_refused(client, settings):
    settings.MAX_HOSTED_ROOMS = 0
    address = upload(client, SHEET).json()["location"]
    page = client.post(address, {"title": "Kept", "host": ""}, follow=True)
    assert page.context["quiz"].title == "Kept"
    assert [message.level_tag for message in page.context["messages"]] == ["error"]
    settings.MAX_HOSTED_ROOMS = 1
    response = client.post(f"{page.wsgi_request.path}host")
    assert response.url == Room.objects.get().get_absolute_url()


@pytest.mark.parametrize("extension", ["zip", "xlsx"])
@pytest.mark.parametrize(("items", "shuffle"), [(EVERY_KIND, True), (numbered(4), False)])
def test_an_export_keeps_its_shuffling_whatever_the_keys(client, ann, extension, items, shuffle):
    quiz = create_quiz(ann, "Friday", items, shuffle=shuffle)
    exported = client.get(f"/quizzes/{quiz.pk}/export.{extension}").getvalue()
    copy = save(client, preview(client, exported))
    assert (copy != quiz, copy.shuffle, copy.items()) == (True, shuffle, items)


def noise(seed):
    """A picture that does not compress."""
    output = BytesIO()
    Image.frombytes("RGB", (120, 120), Random(seed).randbytes(3 * 120 * 120)).save(output, "PNG")
    return output.getvalue()


@pytest.mark.parametrize("extension", ["zip", "xlsx"])
def test_an_export_larger_than_other_uploads_comes_back_by_the_page(
    client, ann, bob, settings, extension
):
    items = [replace(item, picture=item.text) for item in numbered(8)]
    quiz = create_quiz(ann, "Art", items, {item.text: noise(item.text) for item in items})
    exported = client.get(f"/quizzes/{quiz.pk}/export.{extension}").getvalue()

    settings.MAX_UPLOAD_BYTES, settings.MAX_UNPACKED_BYTES = len(exported) // 2, 40_000
    client.force_login(bob)
    save(client, preview(client, exported))

    copy = bob.quizzes.get()
    assert [replace(item, picture=None) for item in copy.items()] == numbered(8)
    contents = [{bytes(each.content) for each in one.pictures()} for one in (quiz, copy)]
    assert contents[1] == (contents[0] if extension == "zip" else set())


def test_the_command_still_refuses_what_no_export_could_be(settings, import_quiz):
    settings.MAX_UPLOAD_BYTES, settings.MAX_UNPACKED_BYTES = 100, 5_000
    settings.MAX_ZIP_BYTES = 10_000
    item = replace(EVERY_KIND[0], picture="p")
    for data, cause in [
        (SHEET * 2, "larger than the limit of 100"),
        (formats.archive("T", [item], {"p": noise(1)}), "larger than the limit of 9.8"),
    ]:
        with pytest.raises(CommandError, match=cause):
            import_quiz(data, "--dry-run")


def test_no_way_of_making_a_quiz_passes_the_owners_limit(client, quiz, bob, settings, import_quiz):
    settings.MAX_OWNER_QUIZZES = 2
    previewed = preview(client, SHEET).wsgi_request.path
    assert client.post("/quizzes/", {"title": "Empty"}).status_code == 302
    refusals = [
        client.post("/quizzes/", {"title": "Another"}),
        client.post(previewed, {"title": "More"}),
        client.post(f"/quizzes/{quiz.pk}/duplicate"),
    ]
    assert ["limit of 2 quizzes" in each.text for each in refusals] == [True] * 3
    with pytest.raises(CommandError, match="limit of 2 quizzes"):
        import_quiz(SHEET, "--owner", "Ann")
    create_quiz(bob, "His own", [])
    quiz.delete()
    assert client.post("/quizzes/", {"title": "Another"}).status_code == 302


def test_no_way_of_adding_questions_passes_the_owners_limit(
    client, quiz, bob, settings, stock, import_quiz
):
    previewed = preview(client, SHEET).wsgi_request.path
    settings.MAX_OWNER_QUESTIONS = len(EVERY_KIND)
    refusals = [
        client.post(previewed, {"title": "More"}),
        client.post(f"/quizzes/{quiz.pk}/duplicate"),
        client.post(f"/quizzes/{quiz.pk}/bank", {"questions": stock(1)[0].pk}),
    ]
    assert ["at most 7 questions in all" in each.text for each in refusals] == [True] * 3
    with pytest.raises(CommandError, match="at most 7 questions in all"):
        import_quiz(SHEET, "--owner", "Ann")
    assert Quiz.objects.get().items() == EVERY_KIND
    assert create_quiz(bob, "His own", EVERY_KIND).items() == EVERY_KIND


@pytest.mark.parametrize("limit", ["MAX_OWNER_QUIZZES", "MAX_OWNER_QUESTIONS"])
def test_an_import_past_the_owners_limit_stores_nothing(client, ann, settings, import_quiz, limit):
    setattr(settings, limit, 0)
    data = formats.archive("T", [replace(EVERY_KIND[0], picture="p")], {"p": picture()})
    assert " 0 qu" in upload(client, data).json()["message"]
    with pytest.raises(CommandError, match=" 0 qu"):
        import_quiz(data, "--owner", "Ann")
    assert (ann.pictures.count(), ann.uploads.count()) == (0, 0)


def test_a_picture_past_the_owners_limit_is_refused_unless_already_stored(client, ann, settings):
    def offer(colour):
        file = SimpleUploadedFile("a.png", picture(colour=colour))
        return client.post(reverse("quizzes:upload-picture"), {"file": file}, headers=AS_SCRIPT)

    stored = offer("teal").json()
    settings.MAX_OWNER_PICTURE_BYTES = len(ann.pictures.get().content)
    assert "Your pictures and clips can take at most" in offer("red").json()["message"]
    assert (offer("teal").json(), ann.pictures.count()) == (stored, 1)


def test_the_widest_rows_import_back_from_a_workbook(settings, monkeypatch):
    """Without the allowance for a sheet's other contents, which would hide a shortfall here."""
    settings.MAX_QUIZ_QUESTIONS = 400
    for name in ("SHEET_TAGS", "FILLED_CELLS", "CELLS"):
        monkeypatch.setattr(bounds, name, getattr(bounds, name)._replace(spare=500))
    answers = {"choices": tuple("abcdefghijklmnopqrst"), "correct": tuple(range(20))}
    items = [
        Item(text="Q?", kind="typed", seconds=9, weight=2, explanation="E", alt="A", **answers)
    ]
    items *= 400
    settings.MAX_OWNER_TEXT_BYTES = sum(item.question().size for item in items)
    assert formats.read(formats.workbook("T", items)).items == items
    assert formats.read(formats.archive("T", items, {})).items == items


def test_a_workbook_that_could_not_be_imported_is_not_exported(client, ann, settings):
    quiz = create_quiz(ann, "And", [replace(EVERY_KIND[0], text="&" * 2_000)] * 10)
    settings.MAX_UNPACKED_BYTES = 60_000
    assert "too much text for a workbook" in client.get(f"/quizzes/{quiz.pk}/export.xlsx").text
    exported = client.get(f"/quizzes/{quiz.pk}/export.zip").getvalue()
    assert formats.read(exported).items == quiz.items()


def test_no_way_of_adding_text_passes_the_owners_limit(client, quiz, settings, stock, import_quiz):
    previewed = preview(client, SHEET).wsgi_request.path
    settings.MAX_OWNER_TEXT_BYTES = sum(item.question().size for item in EVERY_KIND)
    first = quiz.questions.first()
    refusals = [
        client.post(previewed, {"title": "More"}),
        upload(client, SHEET),
        client.post(f"/quizzes/{quiz.pk}/duplicate"),
        client.post(f"/quizzes/{quiz.pk}/questions/{first.pk}/duplicate"),
        client.post(f"/quizzes/{quiz.pk}/bank", {"questions": stock(1)[0].pk}),
    ]
    assert ["of text in all" in each.text for each in refusals] == [True] * 5
    with pytest.raises(CommandError, match="of text in all"):
        import_quiz(SHEET, "--owner", "Ann")
    with pytest.raises(quota.Full):
        changes.rewrite(quiz, first.pk, replace(first.question, text="é" + first.text[1:]))
    assert Quiz.objects.get().items() == EVERY_KIND

    settings.MAX_OWNER_TEXT_BYTES = 0
    assert changes.rewrite(quiz, first.pk, replace(first.question, text="Q")).text == "Q"


def test_previews_keep_no_more_text_than_the_limit_and_none_once_saved(client, ann, settings):
    upload(client, SHEET)
    settings.MAX_OWNER_TEXT_BYTES = 2 * len(ann.uploads.get().reading) + 2 * len(SHEET)
    *_, page = [preview(client, SHEET) for _ in range(3)]
    assert ann.uploads.count() == 2
    save(client, page).delete()
    assert not ann.uploads.latest("pk").reading
    assert client.get(page.wsgi_request.path).status_code == 404
