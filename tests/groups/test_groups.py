import io

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook, load_workbook

from accounts.models import User
from games.chat.commands import Say
from games.chat.commit import commit as chat
from games.contract import GAMES, Refusal
from games.quizzes import formats
from games.rooms.commands import Close, Join, Request
from games.rooms.engine.replica import Replica
from games.rooms.opening import open_room
from stats.groups import league, members
from stats.groups.name_lists import names_in
from tests.stats.support import play_round
from tests.support.programs import PASSWORD
from tests.trivia.quizzes import BOOLEAN, CHOICE, MATCH, ORDER, TYPED

from .support import Caller

TWO = ["Ann Lee", "José Núñez"]


@pytest.fixture
def night(open_bench, teacher, group):
    """Opens a room in which the group's members are known by their names."""
    bench = open_bench()

    def night(group=group, **settings):
        bench.people |= {each.name: Caller(each.user).as_login for each in listed}
        bench.people["Host"], chosen = (
            teacher.as_login,
            {"preset": "hosted", "questions": 4, "points": 100} | settings,
        )
        room = open_room(teacher.as_login, GAMES["trivia"], chosen, group=group and group.pk)
        bench.code, bench.replica = room.code, Replica()
        return bench.connect("Host")

    listed = list(group.memberships.all())
    return night


def play(room, **right_answers):
    for name in right_answers:
        room.join(name)
    return play_round(room, **right_answers).do("Host", Close())


def a_workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Ann Lee\r\n\r\nJosé Núñez\r\n".encode(), TWO),
        ("1. Ann Lee\n2. José  Núñez".encode("utf-16"), TWO),
        ("Lee, Ann\nNúñez, José".encode(), ["Lee, Ann", "Núñez, José"]),
        (b"Ann, Bob, Cy", ["Ann", "Bob", "Cy"]),
        ("Class 7B\n\nId;Apellidos;Nombre\n1;Lee;Ann\n2;Núñez;José".encode("cp1252"), TWO),
        ("Email,Student name\na@b.c,Ann Lee\nd@e.f,José Núñez".encode("utf-8-sig"), TWO),
        ("7\tAnn\tLee\t7B\n8\tJosé\tNúñez\t7B".encode(), TWO),
        (a_workbook(["Surname", "First name"], ["Lee", "Ann"], [], ["Núñez", "José"]), TWO),
        ("Id, First name, Last name\n1, Ann, Lee\n2, José, Núñez".encode(), TWO),
        ("Name,Note\nAnn Lee,shy; reads well\nJosé Núñez,".encode(), TWO),
        (b"Id,First name,Last name", []),
        (b"", []),
    ],
    ids=range(12),
)
def test_a_class_list_reads_however_it_was_saved(content, names):
    assert names_in(formats.rows_in(io.BytesIO(content))) == names


def test_names_that_were_picked_out_are_shown_first_and_bad_ones_lose_nothing(teacher, group):
    page, sheet = f"/groups/{group.pk}/members", io.BytesIO(a_workbook(["Name"], ["Di"], ["Ann"]))
    assert ">\nDi\nAnn<" in teacher.post(page, {"file": sheet}).text
    twice = teacher.post(page, {"names": "Di\nEd\nED"}).text
    assert "“ED” is there twice" in twice
    assert "Di\nEd\nED" in twice
    assert "neither" not in teacher.post(page, {"file": io.BytesIO(b"PK\x03\x04 broken")}).text
    assert group.memberships.count() == 3
    teacher.post(page, {"names": "Di\nAnn", "checked": ""})
    assert [each.name for each in group.memberships.all()] == ["Ann", "Bob", "Cy", "Di"]


def test_a_pass_is_its_member_on_any_device_until_it_is_renewed(teacher):
    made = teacher.api("groups", name="8C", members=["Zed", "Amy"]).json()
    zed, phone = made["members"][0], Client()
    page = f"/groups/{made['id']}/members/{zed['id']}"
    tokens = Client().post("/api/v1/passes", zed, content_type="application/json").json()
    program = Client(headers={"Authorization": f"Bearer {tokens['access_token']}"})
    assert program.get("/api/v1/me").json()["name"] == "Zed"
    typed = phone.get("/join", {"code": " ".join(zed["pass"].lower())}).url
    assert phone.get(typed).status_code == 200
    assert phone.get(page).status_code == 404
    assert phone.post(typed).url == page
    assert phone.get(page).status_code == 200
    assert phone.get(f"/groups/{made['id']}/members/{made['members'][1]['id']}").status_code == 404

    teacher.post(f"{page}/change", {"renew": ""})
    replies = phone.get(page), program.get("/api/v1/me"), phone.post(typed)
    assert [reply.status_code for reply in replies] == [404, 401, 403]


def test_a_pass_opens_nothing_more(ann, open_bench):
    key = ann.user.pass_key
    assert ann.api("rooms", game="sos").status_code == 403
    assert ann.api("quick-match", game="sos").status_code == 403
    assert ann.api("groups", name="Mine").status_code == 403
    public = open_bench()
    public.people["Ann"] = ann.as_login
    assert public.send("Ann", Join()) == "forbidden"
    refused = chat(public.code, [Request(Say(text="hello"), ann.as_login, None)])
    assert [refusal.code for refusal in refused.values()] == ["forbidden"]
    ann.post("/accounts/delete/")
    ann.post(
        "/accounts/signup/", {"username": "Annie", "email": "a@example.com", "password1": PASSWORD}
    )
    holder = User.objects.get(pass_key=key)
    assert (holder.name, holder.is_guest, holder.merged_into) == ("Ann", True, None)
    assert User.objects.get(username="Annie") != holder


def test_a_groups_room_seats_its_members_by_their_listed_names(teacher, group, night, settings):
    User.objects.create_user("Ann")
    group.memberships.filter(name="Ann").update(extra_time=2)
    room = night(seconds=20)
    room.connect("Ann").do("Ann", Join("Batman")).join("Bob")
    assert room.send("Stranger", Join()) == "forbidden"
    group.open_door = True
    group.save()
    assert room.send("Impostor", Join("cy")) == "name_taken"
    room.join("Stranger").start()
    assert list(room.scores) == ["Ann", "Bob", "Stranger"]
    assert room.replica.state.extra_time == {room.player("Ann"): 2}
    assert group.memberships.count() == 4
    for host, door in ((room.login("Stranger"), {}), (teacher.as_login, {"public": True})):
        with pytest.raises(Refusal):
            open_room(host, GAMES["trivia"], {}, group=group.pk, **door)


def test_games_and_homework_meet_in_the_markbook_and_nowhere_else(teacher, group, night, ann):
    room = play(night(), Ann=3, Bob=1)
    ann.do(teacher.set(CHOICE, BOOLEAN, group=group), "4")
    assert teacher.markbook(group) == {"Ann": ["75", "50"], "Bob": ["25", ""], "Cy": ["", ""]}
    assert teacher.get(f"/api/v1/groups/{group.pk}/results.csv").content.startswith(b"name,")
    book = load_workbook(io.BytesIO(teacher.get(f"/api/v1/groups/{group.pk}/results.xlsx").content))
    assert [cell.value for cell in book["Status"][4]] == ["Cy", "missing", "to do"]
    own = ann.get(group.get_absolute_url(), follow=True)
    assert [cell.percent for cell in own.context["cells"]] == [50, 75]
    assert "Bob" not in own.text
    assert ann.get(f"/stats/results/{room.row.rounds.get().pk}/").status_code == 404
    assert ann.get("/stats/me/", follow=True).context["tallies"] == []


def test_the_markbook_takes_as_many_queries_however_large(teacher, group, night, ann):
    def queries():
        pages = (group.get_absolute_url(), f"/api/v1/groups/{group.pk}/results.csv")
        with CaptureQueriesContext(connection) as made:
            for page in (*pages, f"/groups/{group.pk}/hardest", f"/groups/{group.pk}/table"):
                assert teacher.get(page).status_code == 200
        return len(made)

    counts = []
    for size in (1, 3):
        for _ in range(size):
            play(night(), Ann=3, Bob=1)
            ann.do(teacher.set(CHOICE, group=group))
        members.add(group, [f"Pupil {n}" for n in range(size * 5)])
        counts.append(queries())
    assert counts[0] == counts[1]


def test_a_league_counts_points_or_places_and_only_the_best_nights(teacher, group, night, client):
    play(night(), Ann=4, Bob=1), play(night(), Ann=1, Bob=2, Cy=2), play(night(), Bob=3)

    def table(**rules):
        vars(group).update(rules)
        return [(each.rank, each.name, each.total) for each in league.table(group)]

    assert table() == [(1, "Bob", 600), (2, "Ann", 500), (3, "Cy", 200)]
    assert table(best_nights=1) == [(1, "Ann", 400), (2, "Bob", 300), (3, "Cy", 200)]
    assert table(best_nights=2, ranking="places") == [(1, "Bob", 20), (2, "Ann", 16), (3, "Cy", 10)]
    page = f"/groups/{group.pk}/table"
    link = teacher.post(page, {"link": ""}, follow=True).context["link"]
    assert "Bob" in client.get(link).text
    teacher.post(page, {"stop": ""})
    assert client.get(link).status_code == 404


def test_a_past_games_players_are_matched_to_members(teacher, group, night):
    room = play(night(group=None), **{"CY": 1, "Batman": 4, "Visitor": 2})
    page, cy = f"/groups/{group.pk}/games/{room.code}", group.memberships.get(name="Cy")
    guesses = {seat.name: guess for seat, guess in teacher.get(page).context["guesses"]}
    assert guesses == {"Batman": None, "CY": cy.pk, "Visitor": None}
    chosen = {room.player("CY"): cy.pk, room.player("Batman"): group.memberships.get(name="Bob").pk}
    teacher.post(page, chosen)
    assert teacher.markbook(group) == {"Ann": [""], "Bob": ["100"], "Cy": ["25"]}
    teacher.post(page, {"none": ""})
    assert teacher.markbook(group) == {"Ann": [], "Bob": [], "Cy": []}


def test_members_are_renamed_merged_and_removed(teacher, group, night, ann, bob):
    code, room = teacher.set(TYPED, group=group), play(night(), Ann=3, Bob=1)
    ann.do(code), bob.do(code, "Lima")
    account = Caller(User.objects.create_user("annie"))
    link = teacher.post(f"/groups/{group.pk}/members", {"link": ""}, follow=True).context["link"]
    assert "in this group already" in account.post(link, {"name": "Ann"}).text
    account.post(link, {"name": "Ann L"})
    account.do(code, "Lima")

    def change(who, **fields):
        teacher.post(f"{group.memberships.get(name=who).get_absolute_url()}/change", fields)

    change("Ann L", into=group.memberships.get(name="Ann").pk)
    change("Ann", name="=Ann Lee", extra_time=1.5)
    change("Bob", remove="")
    assert teacher.markbook(group) == {"'=Ann Lee": ["100", "75"], "Cy": ["", ""]}
    assert teacher.marks(code) == {"'=Ann Lee": (1, 100)}
    assert account.start(code)["finished"]
    assert [each.get("/api/v1/me").status_code for each in (ann, bob)] == [401, 401]
    assert "Bob" not in teacher.get(f"/r/{room.code}/report").text


def test_leaders_come_and_go_and_an_archived_group_takes_nothing_new(teacher, group, ann):
    code, other = teacher.set(CHOICE, group=group), Caller(User.objects.create_user("Other"))
    page, fields = f"/groups/{group.pk}/settings", {"name": "7B", "ranking": "points"}
    assert "Nobody has the username" in teacher.post(page, fields | {"leader_names": "Who"}).text
    teacher.post(page, fields | {"leader_names": "other", "archived": "on"})
    report = f"/api/v1/assignments/{code}/report.csv"
    assert [each.get(report).status_code for each in (teacher, other)] == [404, 200]
    assert ann.start(code)["code"] == "forbidden"
    assert other.api("rooms", game="trivia", group=group.pk).status_code == 403


def test_the_hardest_questions_become_a_quiz_with_their_keys(teacher, group, night, ann, bob):
    for _ in range(2):
        code = teacher.set(BOOLEAN, ORDER, CHOICE, MATCH, group=group)
        ann.do(code, None, ["Cat", "Ant", "Horse"], "4", ["Oslo"] * 4)
    bob.do(code, None, None, "4")
    play(night(questions=1), Ann=1, Bob=0)
    page = f"/groups/{group.pk}/hardest"
    found = teacher.get(page).context["hardest"]
    assert [(each.right, each.answered) for each in found] == [(0, 3), (1, 3), (1, 3), (1, 2)]
    teacher.post(page)
    *own, from_the_bank = teacher.user.quizzes.get(title="Practice for 7B").items()
    assert {*own} == {CHOICE, ORDER, MATCH}
    assert from_the_bank.question().payload.key_in_words() == found[-1].asked.right_answer


@pytest.mark.django_db(transaction=True)
def test_a_seat_follows_its_line_of_the_register_during_a_game(teacher, group, night):
    group.open_door = True
    group.save()
    room, line = night(), lambda name: group.memberships.get(name=name)
    room.join("Table").join("Annie").join("Rude").join("Bob")
    members.renew_pass(line("Table"))
    members.merge(line("Annie"), line("Ann"))
    members.remove(line("Rude"))
    assert not room.row.members.filter(name="Rude").exists()
    room.people["Table"] = Caller(line("Table").user).as_login
    room.connect("Table").connect("Ann")
    play_round(room, Table=4, Ann=2, Bob=1)
    assert teacher.markbook(group) == {"Ann": ["50"], "Bob": ["25"], "Cy": [""], "Table": ["100"]}


def test_a_matched_game_is_open_to_every_leader_and_outlives_the_group(teacher, group, night):
    other, room = Caller(User.objects.create_user("Other")), play(night(None), Batman=4, Visitor=2)
    group.leaders.add(other.user)
    matching, report = f"/groups/{group.pk}/games/{room.code}", f"/r/{room.code}/report"
    assert (other.get(matching).status_code, other.get(report).status_code) == (404, 403)
    teacher.post(matching, {room.player("Batman"): group.memberships.get(name="Bob").pk})
    assert (other.get(matching).status_code, other.get(report).status_code) == (200, 200)
    other.delete(f"/api/v1/groups/{group.pk}")
    assert [row["correct"] for row in teacher.rows(f"rooms/{room.code}/report.csv")] == ["4", "2"]


def test_no_name_outlives_a_group_however_its_members_were_merged(group):
    for name, into in (("Ann", "Bob"), ("Bob", "Cy")):
        members.merge(group.memberships.get(name=name), group.memberships.get(name=into))
    members.delete_group(group)
    assert not User.objects.filter(nickname__in=["Ann", "Bob", "Cy"]).exists()


def test_nobody_is_made_leader_of_more_groups_than_they_could_create(teacher, group, settings):
    settings.MAX_LED_GROUPS = 1
    members.create_group(User.objects.create_user("Other"), "8C", [])
    form = {"name": "7B", "ranking": "points", "leader_names": "Teacher\nOther"}
    assert "Other leads 1 groups" in teacher.post(f"/groups/{group.pk}/settings", form).text
    assert group.leaders.count() == 1


def test_an_endless_id_is_refused(teacher, group):
    page, endless = group.memberships.first().get_absolute_url(), "9" * 5_000
    assert teacher.post(f"{page}/change", {"into": endless}).status_code == 404
    assert teacher.get(f"/groups/{group.pk}/cards", {"member": endless}).context["cards"] == []
    assert teacher.post(f"/groups/{group.pk}/host", {"quiz": endless}).url == f"/groups/{group.pk}/"
