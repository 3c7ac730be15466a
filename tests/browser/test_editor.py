from mimetypes import guess_type

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from games.quizzes import formats
from tests.quizzes.own.support import EVERY_KIND, picture, sound
from tests.support.programs import account, unique

from .accessibility import assert_usable
from .phone import PROJECTOR

LOADED = "(image) => image.decode().then(() => image.naturalWidth)"
HAND_OVER = """(target, [type, files]) => {
  const data = new DataTransfer();
  for (const [name, type, bytes] of files)
    data.items.add(new File([Uint8Array.from(bytes)], name, { type }));
  const Event = type === "paste" ? ClipboardEvent : DragEvent;
  target.dispatchEvent(new Event(type, { bubbles: true, clipboardData: data, dataTransfer: data }));
}"""


def follow(phone, name):
    phone.page.get_by_role("link", name=name).first.click()
    phone.page.wait_for_load_state()


def field(phone, label):
    return phone.page.get_by_label(label, exact=True)


def choose(chooser, name, data):
    chooser.set_input_files({"name": name, "mimeType": guess_type(name)[0], "buffer": data})


def tap(*texts, send=False):
    def answer(phone):
        for text in texts:
            phone[".choice .text"].get_by_text(text, exact=True).tap()
        if send:
            phone.press("Send answer")

    return answer


def write(text):
    def answer(phone):
        phone["#typed"].fill(text)
        phone.press("Send answer")

    return answer


def arrange(*texts):
    def answer(phone):
        for place, text in enumerate(texts):
            for _ in range(phone["#order .text"].all_text_contents().index(text) - place):
                phone.press(f"Move {text} up")
        phone.press("Send answer")

    return answer


def test_a_file_becomes_a_game_of_every_kind_on_two_phones_and_then_a_report(phone):
    items = [replace(EVERY_KIND[0], picture="map", alt="A map"), *EVERY_KIND[1:]]
    broken = replace(EVERY_KIND[0], correct=())
    host, ann, bob = phone(**PROJECTOR), phone(), phone()
    host.page.goto("/host")
    follow(host, "Write or import your own quiz")
    host.register(unique("teacher"))
    follow(host, "Import questions")
    choose(
        host["#file"], "quiz.zip", formats.archive("Friday", [*items, broken], {"map": picture()})
    )
    host.press("Preview the file")
    host.sees("7 questions are ready")
    expect(host[".skipped h2"]).to_have_text("Question 8: No answer is marked as right.")
    host.press("Save and host")
    code = host[".room-bar .code"].inner_text()
    ann.join(code, "Ann")
    bob.join(code, "Bob")

    answers = [
        (tap("Lima"), tap("Quito")),
        (tap("False"), tap("True")),
        (tap("2", "5", send=True), tap("2", send=True)),
        (write(" sao PAULO"), write("Rio")),
        (write("90"), write("91")),
        (arrange("Ant", "Cat", "Cow"), arrange("Cow", "Ant", "Cat")),
        (tap("Tea"), tap("Coffee")),
    ]
    for number, (item, (right, wrong)) in enumerate(zip(items, answers, strict=True), 1):
        host.press("Start" if number == 1 else "Next question")
        for screen in (ann, bob):
            expect(screen["#question-text"]).to_have_text(item.text)
        if item.picture:
            assert ann.page.get_by_alt_text("A map").evaluate(LOADED) == 60
        right(ann)
        wrong(bob)
        verdicts = ["Thanks for voting"] * 2 if item.kind == "poll" else ["Right!", "Wrong"]
        for screen, verdict in zip((ann, bob), verdicts, strict=True):
            expect(screen["#verdict"]).to_contain_text(verdict)
    host.press("Show the winners")
    expect(host["#podium"]).to_contain_text("Ann")
    expect(host["#board bdi"]).to_have_text(["Ann", "Bob"])
    expect(host["#board .score"].last).to_have_text("0")
    best = host["#board .score"].first.inner_text()
    host.page.goto(host["#report-link"].get_attribute("href"))
    lines = ["1", "Ann", best, "6 of 6", "2", "Bob", "0", "0 of 6"]
    expect(host["#players tbody :is(td, th)"]).to_have_text(lines)
    bob.expected_errors.append("403")
    assert bob.page.goto(f"/r/{code}/report").status == 403


def test_no_mishap_loses_what_an_author_has_typed(new_site, open_browser):
    # Not the shared site: a question that another test's room is playing cannot be copied.
    site = new_site()
    account(site, username := unique("author"))
    author = open_browser(site.url)
    author.expected_errors += ["400 (Bad Request)", "ERR_INTERNET_DISCONNECTED"]
    author.log_in(username, then="/quizzes/")
    author.page.wait_for_url("**/quizzes/")
    field(author, "Title").fill("Animals")
    author.press("Create quiz")
    field(author, "Question").fill("Bats are blind.")
    field(author, "Kind").select_option("boolean")
    choose(author["#media-file"], "bat.png", b"not a picture")
    author.sees("That is not a JPEG")
    field(author, "Question").fill("")
    author.sees("Not saved yet. The question has no text.")
    author.sees("That is not a JPEG")
    field(author, "Question").fill("Bats are blind.")
    choose(author["#media-file"], "bat.png", picture())
    field(author, "Picture description").fill("A bat")
    author.press("Next question")
    expect(author["#question [data-problem]"]).to_have_text("No answer is marked as right.")

    author.page.reload()
    author.sees("Your unsaved changes were kept.")
    assert author["#chosen-picture img"].evaluate(LOADED) == 60
    author.context.set_offline(True)
    field(author, "Choice 1 is right").check()
    field(author, "Choice 2 is right").check()
    author.sees("Nothing is lost")
    author.context.set_offline(False)
    author.press("Next question")
    expect(field(author, "Question")).to_be_empty()
    expect(author["#questions small"]).to_contain_text(["True or false · False"])

    follow(author, "Add from the bank")
    author["[name=questions]"].nth(0).check()
    follow(author, "Next")
    author["[name=questions]"].nth(1).check()
    field(author, "Words in the question").fill("zzz")
    author.press("Search")
    author.sees("No question matches")
    author.press("Add the ticked questions")
    author.sees("Added 2 questions.")

    follow(author, "Animals")
    author[".handle"].first.focus()
    for _twice in range(2):
        author.page.keyboard.press("ArrowDown")
    expect(author["#questions .gist"].last).to_have_text("Bats are blind.")
    expect(author[".handle"].last).to_be_focused()
    assert author.page.evaluate("() => document.documentElement.scrollWidth") == 360


def new_quiz(site, phone, **options):
    account(site, username := unique("author"))
    author = phone(**options)
    # An incomplete question is refused each time that it is offered.
    author.expected_errors.append("400 (Bad Request)")
    author.log_in(username, then="/quizzes/")
    author.page.wait_for_url("**/quizzes/")
    field(author, "Title").fill("Sums")
    author.press("Create quiz")
    field(author, "Question").click()
    return author


@pytest.mark.once
def test_twenty_questions_are_written_with_the_keyboard_alone_and_one_is_dragged(site, phone):
    author = new_quiz(site, phone, **PROJECTOR)
    for n in range(1, 21):
        author.page.keyboard.type(f"{n} + 1?\n{n}\n{n + 1}\n{n + 2}\n\n")
        author.page.keyboard.press("ArrowDown")
        author.page.keyboard.press("Enter")
        expect(field(author, "Question")).to_be_empty()
    expect(author["#questions bdi"]).to_have_text([str(n + 1) for n in range(1, 21)])
    author[".handle"].nth(18).drag_to(author[".handle"].nth(16), target_position={"x": 5, "y": 0})
    author.sees("Question 17 of 20")
    author.page.reload()
    expect(author["#questions bdi"].nth(16)).to_have_text("20")


@pytest.mark.once
def test_formulas_are_previewed_and_files_are_pasted_and_dropped(site, phone):
    def hand_over(event, selector, files):
        listed = [[name, guess_type(name)[0], list(data)] for name, data in files.items()]
        author[selector].evaluate(HAND_OVER, [event, listed])

    author = new_quiz(site, phone, **PROJECTOR)
    author.page.keyboard.type("$5 or $10, or ")
    author.press("Root")
    author.page.keyboard.type("49")
    expect(author["#formatted msqrt"]).to_have_text("49")
    field(author, "Explanation").fill(r"$\frac{1$")
    author.sees(r"The formula $\frac{1$ cannot be read")
    field(author, "Choice 1").fill("Seven")
    hand_over("paste", "#id_choice_2", {"image.png": picture()})
    expect(field(author, "Choice 2")).to_have_value("Picture 2")
    choose(author["#media-file"], "tune.wav", sound(2))
    expect(field(author, "Ends at second")).to_have_value("2.0")
    field(author, "Choice 1 is right").check()
    author.sees("Saved.")
    assert_usable(author)

    files = {f"{n} - Bird_{n}.png": picture(colour=(n, 0, 0)) for n in range(10, 0, -1)}
    hand_over("drop", "#outline", files)
    expect(author["#questions bdi"]).to_have_text(["Seven", *(f"Bird {n}" for n in range(1, 11))])


def test_a_long_paste_is_read_and_too_large_a_file_is_explained(site, phone, settings, tmp_path):
    account(site, username := unique("author"))
    author = phone()
    author.log_in(username, then="/quizzes/import")
    author.page.wait_for_url("**/quizzes/import")
    author["#pasted"].fill("Question\tChoice 1\tChoice 2\tCorrect answer\nÉtes-vous?\toui\tnon\tB")
    with (tmp_path / "huge.zip").open("wb") as huge:
        huge.truncate(settings.MAX_ZIP_BYTES + 1)
    author["#file"].set_input_files(huge.name)
    author.press("Preview the file")
    author.sees("That is 300.1 MB, and the limit is 300 MB.")
    author.page.reload()
    # Hidden, because laying out a megabyte of text would take most of the test's time.
    add = "(field, text) => { field.hidden = true; field.value += text; }"
    rows = "".join(f"\nQ{n} {'long ' * 300}?\tyes\tno\tA" for n in range(999))
    assert len(rows) > settings.MAX_BODY_BYTES
    author["#pasted"].evaluate(add, rows)
    author.press("Preview the text")
    author.sees("1000 questions are ready")
    author.sees("Étes-vous?")


def test_the_preview_asks_what_it_cannot_tell_and_mends_a_row_in_place(site, phone):
    account(site, username := unique("author"))
    author = phone()
    author.log_in(username, then="/quizzes/import")
    author.page.wait_for_url("**/quizzes/import")
    author["#pasted"].fill("A fish?,Trout,Otter,Frog\nA bird?,Heron,Heron,Frog")
    author.press("Preview the text")
    author.sees("nothing shows which columns")
    for column, role in [(2, "key"), (3, "wrong"), (4, "wrong")]:
        field(author, f"Column {column}").select_option(role)
    author.press("Read it this way")
    author.sees("1 question is ready")
    assert_usable(author)
    field(author, "Text of row 2").fill("A bird?\nA) Heron\nB) Otter\nAnswer: A")
    author[".skipped .primary"].click()
    author.sees("2 questions are ready")
    expect(author[".answers .right"]).to_have_text(["✓ Trout", "✓ Heron"])
