from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from accounts import guests
from accounts.models import User
from accounts.personal_data import delete_account
from games.assignments.models import Assignment, Attempt
from games.questions import Item
from games.quizzes import retention
from games.rooms.engine import clock
from games.rounds.models import Answer, Round
from stats import recount
from stats.groups.markbook import Markbook
from tests.quizzes.own.support import picture
from tests.rooms.bench import log_in
from tests.trivia import quizzes
from tests.trivia.quizzes import (
    BOOLEAN,
    CHOICE,
    MATCH,
    MULTIPLE,
    NUMBER,
    ONLY_FROM_THE_REVEAL,
    OPEN,
    ORDER,
    SLIDE,
    TYPED,
    create_quiz,
)

from .support import HOUR, KEYS, Caller, fields_for


def a_guest(name):
    return Caller(User.objects.get(pk=log_in(name).user_id))


def test_every_kind_is_marked_through_its_shuffle_and_shares_one_report(teacher, group, ann, bob):
    items = (SLIDE, *quizzes.EVERY_KIND, MATCH, quizzes.CLOUD, OPEN)
    code = teacher.set(*items, group=group)
    assert ann.start(code)["question"]["explanation"] == "Get a drink."
    assert ann.answer()["result"] is None
    results = []
    while question := ann.at["question"]:
        assert not ONLY_FROM_THE_REVEAL & question.keys()
        solved = ann.answer()["solved"]
        results.append(tuple(ann.at["result"].values()))
        if isinstance(key := KEYS[question["text"]], list):
            shown = [solved["choices"][index] for index in solved["correct"]]
            assert shown == key or (question["kind"], sorted(shown)) == ("multiple", key)
    right, unmarked = (True, 1), (None, 0)
    assert results == [right, right, (True, 2), *[right] * 3, unmarked, right, unmarked, unmarked]

    half = ["Lima", "Suva", "N'Djamena", "Vientiane"]
    bob.do(code, None, "4", None, ["Mars"], None, "42", ["Cat", "Ant", "Horse"], None, half)
    assert teacher.marks(code) == {"Ann": (7, 100), "Bob": (2, 28.6)}
    given = [
        (row["name"], row["answer"]) for row in teacher.rows(f"assignments/{code}/answers.csv")
    ]
    assert given[:2] == [("Ann", "5"), ("Bob", "4")]
    assert ("Bob", "Cat → Ant → Horse") in given
    assert teacher.rows(f"assignments/{code}/report.csv")[1]["score"] == "2.5"
    assert "Bats lay eggs." in teacher.get(f"/assignments/{code}/report").text
    assert teacher.get(f"/api/v1/assignments/{code}/report.xlsx").status_code == 200


def test_an_answer_is_taken_once_and_in_its_turn_on_any_device(teacher, group, ann, bob):
    code = teacher.set(CHOICE, MULTIPLE, group=group)
    first, other_device = ann.start(code), Caller(ann.user)
    assert other_device.start(code) == first
    body = fields_for(first["question"], "4")
    assert ann.send(body | {"number": 2}).json()["code"] == "invalid"
    assert ann.send(body | {"choice": 9}).json()["code"] == "invalid"
    assert "choice" in ann.send({"number": 1, "text": "5"}).json()["message"]
    bob.at = first
    assert bob.send(body).status_code == 404

    reply = ann.answer("4")
    assert other_device.send(fields_for(first["question"])).json()["code"] == "already_answered"
    assert other_device.start(code)["question"] == reply["question"]
    other_device.answer()
    assert ann.send(body).json() == reply
    assert ann.start(code) == {"attempt": first["attempt"], "question": None, "finished": True}
    assert Answer.objects.count() == 2


def test_each_attempt_has_its_own_shuffle_and_the_best_counts(teacher, group, ann):
    code = teacher.set(MATCH, CHOICE, BOOLEAN, group=group, attempts=4)
    shuffles = set()
    for answers, best in (((None, "4", "True"), 1), ((None, "4"), 2), ((None, "4", "True"), 2)):
        shuffles.add(tuple(ann.start(code)["question"]["choices"]))
        ann.do(code, *answers)
        assert teacher.marks(code)["Ann"][0] == best
    shuffles.add(tuple(ann.start(code)["question"]["choices"]))
    assert len(shuffles) > 1
    assert teacher.markbook(group)["Ann"] == ["66.7"]
    assert len(teacher.rows(f"assignments/{code}/answers.csv")) == 3


@pytest.mark.parametrize("feedback", ["end", "due"])
def test_no_route_gives_a_key_or_a_mark_before_it_is_due(teacher, group, ann, fake_clock, feedback):
    secret = replace(TYPED, explanation="Rio is second.")
    code = teacher.set(secret, BOOLEAN, group=group, feedback=feedback, due=fake_clock.now + HOUR)
    member, round = ann.user.group_memberships.get(), Round.objects.get()

    def told():
        pages = [f"/a/{code}", f"/a/{code}/retry", member.get_absolute_url(), "/api/v1/me/results"]
        pages += [f"/stats/results/{round.pk}/", f"/api/v1/stats/results/{round.pk}", "/stats/me/"]
        practice = ann.api(f"attempts/{ann.at['attempt']}/practice", number=1, text="x")
        texts = [ann.get(page, follow=True).text for page in pages]
        everything = "".join([*texts, practice.text, ann.own_data(), str(ann.at)])
        return [each for each in ("Sampa", "Rio is", '"right"', "50%") if each in everything]

    ann.start(code)
    assert ann.answer("Lima")["result"] is None
    assert told() == []
    assert (ann.answer()["result"] is None) == (feedback == "due")
    if feedback == "due":
        assert told() == []
        fake_clock.now += 2 * HOUR
    assert told() == ["Sampa", "Rio is", '"right"', "50%"]


def test_a_deadline_closes_it_for_all_but_those_who_are_given_longer(
    teacher, group, ann, bob, fake_clock
):
    quiz = create_quiz(teacher.user, "Past", [CHOICE])
    for terms in ({"due": fake_clock.now - 1}, {"feedback": "due"}, {"attempts": 0}):
        assert teacher.api("assignments", quiz=quiz.pk, **terms).status_code == 400
    code = teacher.set(CHOICE, BOOLEAN, group=group, due=fake_clock.now + HOUR)
    ann.start(code), ann.answer()
    fake_clock.now += 2 * HOUR
    assert ann.send(fields_for(ann.at["question"])).json()["code"] == "too_late"
    assert ann.start(code)["finished"]
    assert bob.start(code)["message"] == "This assignment has closed."

    later = datetime.fromtimestamp((fake_clock.now + HOUR) / 1000, UTC).isoformat()
    teacher.post(
        f"/assignments/{code}/", {"learner": bob.user.group_memberships.get().pk, "due": later}
    )
    bob.do(code)
    assert ann.start(code)["finished"]
    lines = teacher.get(group.get_absolute_url()).context["lines"]
    cells = [(cell.state, cell.percent) for _line, [cell] in lines]
    assert cells == [("unfinished", 50), ("late", 100), ("missing", None)]


def test_a_clock_allows_for_extra_time_and_for_an_outage(teacher, group, ann, bob, open_bench):
    site = open_bench()
    group.memberships.filter(name="Bob").update(extra_time=2)
    code = teacher.set(CHOICE, BOOLEAN, TYPED, group=group, minutes=10)
    ann.start(code), bob.start(code)
    site.outage(3600).wait(590)
    ann.answer()
    site.wait(20)
    assert ann.send(fields_for(ann.at["question"])).json()["code"] == "too_late"
    bob.answer()
    site.wait(600)
    assert bob.start(code)["finished"]
    assert clock.SiteClock.read().downtime > 0


@pytest.mark.parametrize(("nearest", "right"), [(0, False), (10, True)])
def test_a_nearest_wins_question_is_marked_as_the_teacher_chose(teacher, nearest, right):
    code, sam = teacher.set(NUMBER, NUMBER, nearest=nearest), a_guest("Sam")
    sam.start(code)
    assert sam.answer("40")["result"]["right"] is right
    assert sam.answer("100")["result"]["right"] is False


def test_work_that_is_set_outlives_its_quiz_and_shows_no_picture_early(teacher, group, ann, bob):
    items = [BOOLEAN, replace(CHOICE, picture="red", alt="Red")]
    quiz = create_quiz(teacher.user, "Week 1", items, {"red": picture()})
    address = quiz.pictures().get().pk
    code = teacher.api("assignments", quiz=quiz.pk, group=group.pk).json()["code"]
    address = f"/api/v1/assignments/{code}/pictures/{address}"
    teacher.delete(f"/api/v1/quizzes/{quiz.pk}")
    retention.sweep()
    assert teacher.user.pictures.get().unused_since is None
    ann.start(code)
    assert ann.get(address).status_code == 404
    ann.answer()
    assert [each.get(address).status_code for each in (ann, bob)] == [200, 404]


def test_the_teacher_marks_close_and_open_answers_for_all_who_give_them(teacher, group, ann, bob):
    code = teacher.set(TYPED, OPEN, group=group)
    ann.do(code, "Sao Paolo")
    assert teacher.marks(code) == {"Ann": (0, 0)}
    typed, written = teacher.get(f"/api/v1/assignments/{code}/marking").json()["questions"]
    assert [(each["close"], each["names"]) for each in typed["answers"]] == [(True, ["Ann"])]
    assert written["answers"][0]["share"] is None

    assert ann.api(f"assignments/{code}/marks", number=1, text="x", share=1).status_code == 404
    teacher.api(f"assignments/{code}/marks", number=1, text="Sao Paolo", share=1)
    teacher.api(f"assignments/{code}/marks", number=2, text="Scattering", share=0.5)
    bob.start(code)
    assert bob.answer("sao paolo")["solved"]["choices"] == ["São Paulo", "Sampa"]
    assert teacher.marks(code) == {"Ann": (1, 50), "Bob": (1, 50)}
    assert [row["score"] for row in teacher.rows(f"assignments/{code}/report.csv")] == ["1.5", "1"]


@pytest.mark.parametrize(
    ("item", "given", "key", "bad_key"),
    [
        (CHOICE, "4", {"correct": [0]}, {}),
        (MULTIPLE, ["Pluto"], {"correct": [1]}, {"correct": [7]}),
        (ORDER, ["Horse", "Cat", "Ant"], {"correct": [2, 1, 0]}, {"correct": [1, 1, 0]}),
        (MATCH, ["Oslo"] * 4, {"correct": [4] * 4}, {"correct": [4]}),
        (TYPED, "Rio", {"accepted": "Rio"}, {"accepted": ""}),
        (NUMBER, "26", {"number": "26", "margin": "nearest"}, {"number": "many"}),
    ],
)
def test_a_corrected_key_marks_everything_again(
    teacher, group, ann, bob, item, given, key, bad_key
):
    code = teacher.set(item, BOOLEAN, group=group)
    page = f"/assignments/{code}/questions/1"
    ann.do(code), bob.start(code)
    assert teacher.post(page, bad_key).context["problem"]
    assert teacher.marks(code)["Ann"] == (2, 100)
    teacher.post(page, key)
    assert bob.answer(given)["result"]["right"]
    assert teacher.marks(code) == {"Ann": (1, 50), "Bob": (1, 50)}
    teacher.post(page, key | {"void": "on"})
    assert teacher.markbook(group) == {"Ann": ["100"], "Bob": ["0"], "Cy": [""]}


def test_practising_mistakes_changes_no_mark(teacher, group, ann):
    code = teacher.set(BOOLEAN, CHOICE, group=group)
    ann.do(code, None, "4")
    [mistake] = ann.get(f"/a/{code}/retry").context["work"]["questions"]
    reply = ann.api(f"attempts/{ann.at['attempt']}/practice", **fields_for(mistake))
    assert reply.json()["result"] == {"right": True, "points": 1}
    assert teacher.marks(code) == {"Ann": (1, 50)}


def test_attempts_follow_a_guest_into_an_account_and_go_with_it(teacher, group):
    code, sam = teacher.set(TYPED), a_guest("Sam")
    assert sam.start(teacher.set(TYPED, group=group))["code"] == "forbidden"
    sam.do(code, "My own words")
    account = User.objects.create_user("Samuel")
    guests.merge(sam.user, account)
    assert Caller(account).start(code)["finished"]
    assert "My own words" in Caller(account).own_data()
    delete_account(account)
    assert (Attempt.objects.count(), Answer.objects.count()) == (0, 0)
    delete_account(teacher.user)
    assert not Assignment.objects.filter(code=code).exists()


def in_an_hour():
    return int(clock.wall().timestamp() * 1000) + HOUR


def test_moving_a_deadline_gives_no_new_attempt_to_those_who_saw_the_keys(teacher, group, ann, bob):
    code = teacher.set(CHOICE, group=group, feedback="due", due=in_an_hour(), attempts=2)
    ann.do(code, "4")
    Assignment.objects.update(due=clock.wall() - timedelta(hours=1))
    teacher.post(f"/assignments/{code}/", {"due": (clock.wall() + timedelta(days=1)).isoformat()})
    assert ann.start(code)["finished"]
    bob.do(code, "4")
    bob.do(code)
    assert teacher.marks(code) == {"Bob": (1, 100), "Ann": (0, 0)}


def test_work_stays_finished_while_it_is_tried_again(teacher, group, ann):
    ann.do(code := teacher.set(CHOICE, BOOLEAN, TYPED, group=group, attempts=2), None, "True", "x")
    ann.start(code)
    ann.answer()
    ann.answer()
    line = Markbook(group).lines[0]
    assert (line.cells[0].state, line.average) == ("", 66.7)


def test_work_that_its_clock_ended_counts_in_the_average(teacher, group, ann):
    ann.start(teacher.set(CHOICE, BOOLEAN, group=group, minutes=1))
    ann.answer()
    assert Markbook(group).lines[0].average is None
    Attempt.objects.update(ends_ms=0)
    assert Markbook(group).lines[0].average == 50


def test_a_clock_promises_no_time_past_the_deadline(teacher, group, ann):
    ann.start(code := teacher.set(CHOICE, group=group, due=in_an_hour(), minutes=90))
    assert ann.get(f"/a/{code}").context["work"]["ms_left"] == HOUR


def test_the_same_thirds_in_any_order_tie(teacher, group, ann, bob):
    three = Item(
        text="Pair", kind="match", choices=("a -> 1", "b -> 2", "c -> 3"), correct=(0, 1, 2)
    )
    code = teacher.set(*[three] * 7, group=group)
    answers = [["1", "2", "2"]] * 3 + [["1", "1", "1"]] * 4
    ann.do(code, *answers)
    bob.do(code, *answers[::-1])
    rows = teacher.rows(f"assignments/{code}/report.csv")
    assert [(row["rank"], row["score"]) for row in rows] == [("1", "3.33")] * 2
    assert not recount._misscored().exists()


def test_homework_keeps_its_pictures_when_one_of_two_leaders_leaves(teacher, group, ann):
    group.leaders.add(User.objects.create_user("Other"))
    pictured = replace(CHOICE, pictures=("red",) * len(CHOICE.choices))
    quiz = create_quiz(teacher.user, "Week 1", [pictured], {"red": picture()})
    code = teacher.api("assignments", quiz=quiz.pk, group=group.pk).json()["code"]
    delete_account(teacher.user)
    id = ann.start(code)["question"]["pictures"][0]
    assert ann.get(f"/api/v1/assignments/{code}/pictures/{id}").status_code == 200


def test_an_impossible_key_or_deadline_is_explained(teacher):
    page = f"/assignments/{teacher.set(TYPED)}/"
    assert "U+0000" in teacher.post(f"{page}questions/1", {"accepted": "a\0b"}).text
    assert teacher.post(f"{page}questions/1", {"accepted": "x" * 5_000}).context["problem"]
    assert "due" in teacher.post(page, {"due": "9999-12-31T23:59-05:00"}).context["form"].errors


def test_a_key_is_shown_and_corrected_with_the_teachers_decimal_mark(teacher, group, ann):
    ann.do(code := teacher.set(NUMBER, group=group), "3.142")
    teacher.defaults["HTTP_ACCEPT_LANGUAGE"], page = "es", f"/assignments/{code}/questions/1"
    form = teacher.get(page)
    assert 'name="decimal_mark" value=","' in form.text
    assert 'name="number" value="42,2"' in form.text
    teacher.post(page, form.context["values"] | {"number": "3,142"})
    assert teacher.marks(code) == {"Ann": (1, 100)}
    assert "<bdi>3,142</bdi>" in teacher.get(f"/assignments/{code}/").text


def test_an_answer_that_waits_for_its_mark_is_shown_as_waiting(teacher, group, ann, bob):
    code = teacher.set(CHOICE, OPEN, group=group)
    ann.do(code)
    bob.do(code, None, "The sea")
    teacher.api(f"assignments/{code}/marks", number=2, text="Scattering", share=1)
    lines = Markbook(group).lines[:2]
    assert [(each.cells[0].state, each.average) for each in lines] == [("", 100), ("to mark", None)]
    assert "still to mark: 1." in teacher.get(f"/assignments/{code}/").text
    assert ["Not all of" in each.get(f"/a/{code}").text for each in (ann, bob)] == [False, True]


@pytest.mark.parametrize(("feedback", "is_told"), [("each", True), ("end", False)])
def test_a_close_answer_is_called_so_only_with_its_feedback(teacher, group, ann, feedback, is_told):
    ann.start(teacher.set(TYPED, CHOICE, group=group, feedback=feedback))
    assert ann.answer("sao paolo")["close"] is is_told
