import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from accounts import guests, rate_limits
from accounts.personal_data import delete_account
from games.questions import Item
from games.quizzes.formats.sheets.writing import csv_text
from games.rooms.commands import Close, Configure, Kick, Leave, NextGame, SetUpTeams
from games.rounds.models import AskedQuestion, Round
from games.sos.rules.commands import Resign
from games.trivia.rules.commands import Adjust, Answer, Void
from games.worker import housekeeping
from stats.report import api, report, tables, views
from stats.report.report import Report
from tests.accounts.support import data_of
from tests.trivia.quizzes import EVERY_KIND, TYPED, create_quiz

from .support import play_round, play_to_last_reveal, seat_account, tell_rooms, user_of

pytestmark = pytest.mark.usefixtures("recounted")

ROUTES = ["/r/%s/report", *(f"/api/v1/rooms/%s/{n}" for n in ("report.csv", "report.xlsx"))]
ROUTES.append("/api/v1/rooms/%s/answers.csv")


@pytest.fixture(autouse=True)
def fresh_limits():
    rate_limits.reset()


@pytest.fixture
def get(client):
    def get(room, name, who="Host"):
        client.force_login(user_of(room, who))
        page = name.partition("?")[0] == "report"
        return client.get(f"{'/r' if page else '/api/v1/rooms'}/{room.code}/{name}")

    return get


def rows_of(reply, *columns):
    """As a program reads it that has never heard of a byte order mark."""
    rows = csv.DictReader(io.StringIO(reply.content.decode("utf-8")))
    return [tuple(row[column] for column in columns) for row in rows]


def sheets_of(reply):
    book = load_workbook(io.BytesIO(reply.content))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n"}
    sheets = {sheet.title: list(sheet.values) for sheet in book}
    return {
        title: [dict(zip(header, row, strict=True)) for row in rows]
        for title, (header, *rows) in sheets.items()
    }


def use_quiz(room, *items):
    quiz = create_quiz(user_of(room, "Host"), "Quiz", items)
    return room.do("Host", Configure({"quiz": quiz.pk})).start()


def test_page_csv_and_workbook_agree_with_the_screen_over_two_rounds_in_teams(open_bench, get):
    room = open_bench("Ann", "Bob", "Zoë").do("Host", SetUpTeams("dealt", count=2))
    play_round(room, Ann=5, Bob=0, Zoë=3)
    play_to_last_reveal(room, Ann=1, Bob=2, Zoë=4).do("Host", Void(1)).advance()
    room.do("Host", Adjust(room.player("Bob"), -7))

    lines = [(1, "Zoë", 300, 6), (2, "Ann", 100, 5), (3, "Bob", -707, 1)]
    on_screen = [(row["rank"], row["name"], row["total"]) for row in room.game["overall"]]
    assert on_screen == [line[:3] for line in lines]
    columns = ("rank", "name", "score", "correct")
    reply, sheets = get(room, "report.csv"), sheets_of(get(room, "report.xlsx"))
    assert reply.content.startswith(b"\xef\xbb\xbf")
    assert rows_of(reply, *columns) == [tuple(map(str, line)) for line in lines]
    assert [tuple(map(row.get, columns)) for row in sheets["Players"]] == lines
    page = get(room, "report")
    assert [(p.rank, p.name, p.score, p.correct) for p in page.context["players"]] == lines
    assert "−7 by the host" in page.text
    assert page.text.count("Void:") == 1

    bob = sheets["Players"][2]
    assert (bob["round_1_score"], bob["round_2_score"], bob["round_2_correct"]) == (-500, -207, 1)
    assert (bob["answered"], bob["adjustment"]) == (9, -7)
    given = rows_of(get(room, "answers.csv"), "name", "points")
    for row, grid in zip(sheets["Players"], sheets["Points"], strict=True):
        earned = sum(int(points) for name, points in given if name == row["name"])
        assert grid.pop("name") == row["name"]
        assert sum(grid.values()) == earned == row["score"] - row["adjustment"]
    names = {team["team"]: team["name"] for team in room.frame()["room"]["teams"]}
    assert bob["team"] == names[room.frame("Bob")["team"]]
    assert {(row["rank"], row["team"], row["score"]) for row in sheets["Teams"]} == {
        (row["total_rank"], names[row["team"]], row["total"]) for row in room.game["teams"]
    }
    assert [row["void"] for row in sheets["Questions"]] == ["no"] * 5 + ["yes"] + ["no"] * 4


def test_those_who_left_or_were_kicked_come_after_the_podium(open_bench, get):
    room = open_bench("Ann", "Bob", "Cy", "Di", "Rude")
    play_to_last_reveal(room, Ann=5, Bob=1, Cy=1, Di=0, Rude=4).do("Ann", Leave()).advance()
    room.do("Host", Kick(room.player("Rude")))
    podium = [(str(row["rank"]), row["name"]) for row in room.game["board"]]
    assert podium == [("1", "Bob"), ("1", "Cy"), ("3", "Di")]
    behind = [("4", "Ann"), ("5", "Removed player")]
    assert rows_of(get(room, "report.csv"), "rank", "name") == podium + behind
    assert "Rude" not in get(room, "answers.csv").text


def test_each_kind_of_question_has_the_spread_that_the_screen_showed(open_bench, get):
    room = use_quiz(open_bench("Ann", "Bob", "Cy"), *EVERY_KIND)
    shown = []
    for _question in EVERY_KIND:
        question = room.replica.state.question
        key = question.payload.correct
        answers = {
            "multiple": [{"choices": key}, {"choices": key[:1]}, {"choices": (0, 1, 2, 3)}],
            "order": [{"choices": key}, {"choices": key[::-1]}, {"choices": key}],
            "typed": [{"text": "Rio"}, {"text": "Sao Paulo"}, {"text": "sao paulo"}],
            "number": [{"number": 42.0}, {"number": -1.5}, {"number": -1.5}],
        }.get(question.kind, [{"choice": 0}, {"choice": 1}, {"choice": 1}])
        for name, given in zip(("Ann", "Bob", "Cy"), answers, strict=True):
            room.do(name, Answer(room.game["turn"], **given))
        shown.append(room.game["question"])
        room.advance()

    questions = get(room, "report").context["questions"]
    spreads = {q.asked.kind: [(b.text, b.count, b.right) for b in q.spread] for q in questions}
    for seen in shown:
        if seen["kind"] not in ("typed", "number"):
            bars = enumerate(zip(seen["choices"], seen["spread"], strict=True))
            assert set(spreads[seen["kind"]]) == {(*bar, i in seen["correct"]) for i, bar in bars}
    assert spreads["order"] == [("Ant", 2, True), ("Cat", 3, True), ("Horse", 2, True)]
    assert spreads["typed"] == [("Sao Paulo", 2, True), ("Rio", 1, False)]
    assert spreads["number"] == [("-1.5", 2, False), ("42", 1, True)]
    assert [q.right for q in questions] == [*(seen["right_count"] for seen in shown[:-1]), None]
    assert ("-1.5",) in rows_of(get(room, "answers.csv"), "answer")
    assert len(sheets_of(get(room, "report.xlsx"))["Spread"]) == sum(map(len, spreads.values()))


def test_the_hardest_questions_leave_out_void_ones_and_those_that_all_got_right(open_bench):
    room = play_round(open_bench("Ann", "Bob", "Cy"), Ann=1, Bob=2, Cy=3).do("Host", Void(5))
    hardest = Report(room.row).questions.hardest()
    assert [(each.asked.number, each.right) for each in hardest] == [(4, 0), (3, 1), (2, 2)]


def test_what_people_wrote_stays_text_in_every_form(open_bench, get):
    room = open_bench("=1+1", "<i>x").do("Host", SetUpTeams("dealt", names=("@SUM(A1)", "#N/A")))
    use_quiz(room, Item(text="=2+2", kind="typed", choices=("+4",), correct=(0,)))
    for name, text in {"=1+1": "-2+3", "<i>x": "<b>\uffff_x000D_"}.items():
        room.do(name, Answer(room.game["turn"], text=text))
    room.advance()
    AskedQuestion.objects.update(stored_payload={"kind": "typed", "accepted": ["a\x07b"]})

    sheets = sheets_of(get(room, "report.xlsx"))
    assert [(row["name"], row["score"]) for row in sheets["Players"]] == [
        ("=1+1", -100),
        ("<i>x", -100),
    ]
    assert {row["team"] for row in sheets["Teams"]} == {"@SUM(A1)", "#N/A"}
    assert sheets["Answers"][0] == {"name": "=1+1", "round_1_q1": "-2+3"}
    [question] = sheets["Questions"]
    assert (question["question"], question["right_answer"]) == ("=2+2", "a\ufffdb")
    assert rows_of(get(room, "report.csv"), "name", "score")[0] == ("'=1+1", "-100")
    assert ("'@SUM(A1)",) in rows_of(get(room, "report.csv"), "team")
    assert rows_of(get(room, "answers.csv"), "answer")[0] == ("'-2+3",)
    assert "<i>x" not in get(room, "report").text


@pytest.mark.parametrize(
    ("text", "written"),
    [(" =1", "' =1"), ("\tx", "'\tx"), ("a;=1", "a;'=1"), ("Jean-Luc; 1+1", "Jean-Luc; 1+1")],
)
def test_no_part_of_a_csv_field_can_begin_a_formula(text, written):
    assert csv_text(text) == written


def test_before_a_round_has_finished_there_are_only_players_at_zero(room, get):
    key = room.start().answer("Ann").replica.state.question.text
    page = get(room, "report").text
    assert "No round of trivia has finished" in page
    assert key not in page
    at_zero = [("Ann", "0", "0"), ("Bob", "0", "0")]
    assert rows_of(get(room, "report.csv"), "name", "score", "correct") == at_zero
    assert sheets_of(get(room, "report.xlsx"))["Questions"] == []


@pytest.mark.parametrize("route", ROUTES)
def test_only_the_host_and_staff_get_in_even_after_the_room_has_closed(client, room, route):
    def statuses():
        client.logout()
        yield client.get(route % room.code).status_code
        for who in ("Ann", "Stranger", "Host", "Staff"):
            client.force_login(user_of(room, who))
            yield client.get(route % room.code.lower()).status_code

    expected = [401 if "api" in route else 403, 403, 403, 200, 200]
    play_round(room, Ann=1).drop("Host").wait(300)
    assert room.frame("Ann")["can_control"]
    assert list(statuses()) == expected
    room.do("Host", Close())
    assert list(statuses()) == expected
    assert client.get(route % "AAAAAA").status_code == 404


def test_a_report_outlasts_the_chores_and_follows_a_guest_host_who_logs_in(client, room, get):
    before = get(play_round(room, Ann=2, Bob=3), "report.csv").content
    room.do("Host", Close()).wait(400 * 24 * 3600)
    housekeeping.forget_what_is_spent()
    assert get(room, "report.csv").content == before

    ada = user_of(room, "Staff")
    ada.is_staff = False
    ada.save()
    client.force_login(ada)
    assert room.code not in client.get("/reports/").text
    guests.merge(user_of(room, "Host"), ada)
    tell_rooms()
    assert f"/r/{room.code}/report" in client.get("/reports/").text
    assert get(room, "report.csv", who="Staff").content == before


def test_rounds_are_known_by_the_titles_that_they_were_played_under(client, room, get):
    host = user_of(room, "Host")
    quiz = create_quiz(
        host, "<i>Rivers", [Item(text="Longest?", choices=("Nile", "Po"), correct=(0,))]
    )
    play_round(room, Ann=1).do("Host", Configure({"category": 9}))
    play_round(room, Ann=1).do("Host", Configure({"quiz": quiz.pk}))
    play_round(play_round(room, Ann=1), Ann=1)
    quiz.delete()

    page = get(room, "report")
    played = ["Classic trivia", "General Knowledge", "<i>Rivers"]
    assert page.context["report"].titles == dict(enumerate([*played, "<i>Rivers"], 1))
    listed = client.get("/reports/")
    assert listed.context["rooms"] == [(room.row, played)]
    assert (page.text.count("&lt;i&gt;Rivers"), listed.text.count("&lt;i&gt;Rivers")) == (2, 1)

    client.force_login(user_of(room, "Ann"))
    last = Round.objects.latest("turn")
    for path in (last.get_absolute_url(), f"/api/v1/stats/results/{last.pk}", "/stats/me/"):
        assert "Rivers" not in client.get(path, follow=True).text
    assert [each["quiz_title"] for each in data_of(host)["quizzes_hosted"]] == ["<i>Rivers"] * 2
    delete_account(host)
    assert "<i>Rivers" not in Report(room.row).titles.values()


@pytest.mark.parametrize(("deleted", "title"), [("Host", ""), ("Bob", "Quiz")])
def test_a_round_that_finishes_just_after_its_hosts_deletion_loses_its_title(room, deleted, title):
    use_quiz(room, TYPED).do("Ann", Answer(room.game["turn"], text="Paris")).advance()
    delete_account(user_of(room, deleted))
    assert (room.phase, room.wait(60).row.rounds.count()) == ("reveal", 1)
    tell_rooms(room)
    assert room.row.rounds.get().quiz_title == title


def test_a_round_first_scored_at_its_podium_keeps_its_own_title(room):
    use_quiz(room, TYPED).advance().advance().do("Host", Configure({"quiz": None}))
    room.do("Host", Adjust(room.player("Ann"), 5))
    assert Report(room.row).titles == {1: "Quiz"}


def test_a_deleted_player_keeps_a_line_without_their_name_or_words(room, get):
    ada = seat_account(room, "Adalbert")
    use_quiz(room, TYPED).do("Adalbert", Answer(room.game["turn"], text="Adalbert's town"))
    room.advance().advance().do("Host", Close())
    delete_account(ada)
    tell_rooms()
    assert ("Deleted player", "-100") in rows_of(get(room, "report.csv"), "name", "score")
    everything = (get(room, "report").text, sheets_of(get(room, "report.xlsx")))
    assert "Adalbert" not in repr(everything)


def test_rounds_on_both_sides_of_another_game_add_up_and_each_keeps_its_game(client, room, get):
    play_round(room, Ann=5, Bob=1).do("Host", NextGame("sos"))
    room.do("Ann", Resign()).do("Host", NextGame("trivia", {"preset": "classic"}))
    play_round(room, Ann=4, Bob=2).do("Host", NextGame("sos"))

    assert rows_of(get(room, "report.csv"), "name", "score") == [("Ann", "800"), ("Bob", "-400")]
    rounds = Round.objects.order_by("turn")
    assert [(each.game, each.variant) for each in rounds] == [
        ("trivia", "classic"),
        ("sos", "person"),
        ("trivia", "classic"),
    ]
    client.force_login(user_of(room, "Ann"))
    pages = [client.get(each.get_absolute_url()).text for each in rounds]
    assert ["Your answers" in page for page in pages] == [True, False, True]


@pytest.mark.parametrize("name", ["report", "report.csv", "report.xlsx"])
def test_more_players_and_rounds_take_no_more_queries(room, get, name):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert get(room, name).status_code == 200
        return len(made)

    get(play_round(room, Ann=1, Bob=2), name)
    few = queries()
    play_round(room.join("Cy").join("Di"), Ann=1, Bob=2, Cy=3, Di=4)
    assert queries() == few


def test_the_page_is_paged_and_old_rounds_count_without_their_details(room, get, monkeypatch):
    monkeypatch.setattr(views, "ROWS_A_PAGE", 1)
    monkeypatch.setattr(report, "ROUNDS_IN_DETAIL", 1)
    play_round(play_round(room, Ann=5, Bob=1), Ann=5, Bob=2)
    page = get(room, "report?players=2&questions=99")
    [bob], [question] = page.context["players"], page.context["questions"]
    assert (bob.rank, bob.score, bob.correct, bob.rounds) == (2, -400, 3, [(-100, 2)])
    assert (question.round, question.asked.number) == (2, 5)
    assert "The totals count every round" in page.text
    assert "?players=1&amp;questions=99#players" in page.text


def test_too_many_answers_for_one_file_are_offered_another_way(room, get, monkeypatch):
    monkeypatch.setattr(tables, "MAX_WORKBOOK_ANSWERS", 9)
    monkeypatch.setattr(api, "MAX_CSV_ANSWERS", 9)
    play_round(play_round(room, Ann=5), Ann=1)
    [note] = sheets_of(get(room, "report.xlsx"))["Answers"]
    assert "at most 9 answers" in note["note"]
    refused = get(room, "answers.csv")
    assert (refused.status_code, refused.json()["code"]) == (400, "too_many_answers")
    assert rows_of(get(room, "answers.csv?round=2"), "round") == [("2",)] * 5
    assert get(room, "answers.csv?round=3").status_code == 404


def test_large_files_are_rate_limited(room, get):
    replies = [get(room, "answers.csv") for _ in range(api.LARGE_FILES.per_minute + 1)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 429]
    assert int(replies[-1]["Retry-After"]) > 0


def test_staff_find_a_closed_rooms_report_in_admin(admin_client, room):
    room.do("Host", Close())
    assert f'"/r/{room.code}/report"' in admin_client.get("/admin/rooms/room/?closed=yes").text
