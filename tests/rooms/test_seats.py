import pytest

from games.contract import GAMES, Refusal
from games.rooms import codes
from games.rooms.commands import Claim, Close, HandOver, Join, Leave, Lock
from games.rooms.engine.replica import Replica
from games.rooms.opening import open_room

from .bench import log_in


def test_codes_have_six_characters_and_none_that_look_alike():
    drawn = {codes.new_code() for _ in range(200)}
    assert {len(code) for code in drawn} == {6}
    assert not set("".join(drawn)) & set("0O1IL2586U")


@pytest.mark.parametrize(
    "typed",
    [
        "bcd347",
        " BCD-347 ",
        "b c d–3 4 7",
        "ＢＣＤ３４７",
        "https://quiz.example.com/r/BCD347",
        "Join us: 192.168.1.5:8000/r/bcd347/screen?from=chat",
    ],
)
def test_a_typed_code_forgives_case_spaces_and_dashes_and_may_be_a_link(typed):
    assert codes.read_code(typed) == "BCD347"


def test_a_code_that_is_taken_is_drawn_again(room, monkeypatch):
    draws = iter([room.code, "BCD347"])
    monkeypatch.setattr(codes, "new_code", lambda: next(draws))
    assert open_room(log_in("Eve"), GAMES["trivia"], {}).code == "BCD347"


def test_a_user_hosts_a_limited_number_of_open_rooms(room, settings):
    settings.MAX_HOSTED_ROOMS = 1
    with pytest.raises(Refusal, match="too_many_rooms"):
        open_room(room.login("Host"), GAMES["trivia"], {})
    room.do("Host", Close())
    assert open_room(room.login("Host"), GAMES["trivia"], {}).code != room.code


def test_the_host_plays_only_after_joining(room):
    assert (room.frame("Host")["you"], room.frame("Host")["can_control"]) == (None, True)
    assert room.do("Host", Join("Hal")).frame("Host")["you"]["name"] == "Hal"


@pytest.mark.parametrize("name", ["Ann", "ann ", "ANN", "Ａｎｎ"])
def test_a_name_is_taken_whatever_its_case(room, name):
    assert room.send("Eve", Join(name)) == "name_taken"


@pytest.mark.parametrize(
    ("first", "second", "is_taken"),
    [
        ("Ada", "\N{CYRILLIC CAPITAL LETTER A}da", True),
        ("\N{GREEK CAPITAL LETTER ALPHA}da", "ada", True),
        ("Ian", "\N{CYRILLIC CAPITAL LETTER BYELORUSSIAN-UKRAINIAN I}an", True),
        ("Alice", "AIice", True),
        ("Ian", "Lan", False),
        ("José", "Jose", False),
        ("Анна", "Anna", False),
        ("Table 1", "Table 10", False),
    ],
)
def test_a_name_is_taken_by_one_that_looks_the_same(room, first, second, is_taken):
    room.do("One", Join(first))
    assert room.send("Two", Join(second)) == ("name_taken" if is_taken else None)


def test_two_sams_in_one_batch_give_one_sam(room):
    sams = [room.request("One", Join("Sam")), room.request("Two", Join("sam"))]
    assert room.commit(*sams) == [None, "name_taken"]
    assert list(room.scores) == ["Ann", "Bob", "Sam"]


@pytest.mark.parametrize("name", ["", "\u200b", "\u202eSam", "x" * 25, "a\x00"])
def test_a_name_that_cannot_be_shown_is_refused(room, name):
    assert room.send("Eve", Join(name)) == "invalid"


def test_a_guest_cannot_pass_for_a_registered_user(room):
    room.people["Alice"] = log_in("Alice", guest=False)
    assert room.send("Eve", Join("alice")) == "name_taken"
    guests = {row["name"]: row["guest"] for row in room.join("Alice").game["board"]}
    assert guests == {"Ann": True, "Bob": True, "Alice": False}


def test_joining_again_returns_the_same_seat_score_and_answer(room):
    before = room.start().answer("Ann").frame("Ann")["you"]
    assert room.do("Ann", Join("Other")).frame("Ann")["you"] == before


def test_leaving_frees_the_name_and_ends_playing(room):
    room.start().do("Ann", Leave()).do("Eve", Join("Ann"))
    assert room.send("Ann", room.an_answer()) == "forbidden"
    room.assert_a_fresh_process_agrees()


def test_a_full_room_refuses_the_next(room, settings):
    settings.MAX_PLAYERS = 2
    assert (room.send("Eve", Join()), room.send("Ann", Join())) == ("room_full", None)


def test_a_locked_room_keeps_its_players_and_takes_no_more(room):
    room.do("Host", Lock(True))
    assert [room.send(who, Join()) for who in ("Eve", "Ann", "Host")] == ["locked", None, None]
    assert room.do("Host", Lock(False)).send("Eve", Join()) is None


def test_a_host_can_require_accounts(open_bench):
    room = open_bench(accounts_only=True)
    room.people["Alice"] = log_in("Alice", guest=False)
    assert (room.send("Eve", Join()), room.send("Alice", Join())) == ("login_required", None)


def test_an_operator_can_require_them_even_of_existing_guests(room, settings):
    room.login("Eve")
    settings.GUESTS = False
    assert room.send("Eve", Join()) == "forbidden"


class TestHandingOverASeat:
    @pytest.fixture
    def room(self, open_bench):
        return open_bench("Ann", "Bob").start().answer("Ann").drop("Ann").wait(5).connect("New")

    def test_the_host_hands_an_away_guests_seat_and_score_to_whoever_asked(self, room):
        elsewhere = Replica()
        seat = room.frame("Ann", elsewhere)["you"]
        assert room.do("New", Claim("ann")).frame("New")["claiming"] == "Ann"
        [claim] = room.frame("Host")["desk"]["claims"]
        room.do("Host", HandOver(claim["player"]))
        assert room.frame("New")["you"] == room.frame("New", elsewhere)["you"] == seat
        assert (room.frame("Ann")["you"], room.away) == (None, [])
        room.assert_a_fresh_process_agrees()

    def test_a_locked_room_still_says_that_the_seat_is_there_to_ask_for(self, room):
        assert room.do("Host", Lock(True)).send("New", Join("Ann")) == "name_taken"
        assert room.send("New", Claim("Ann")) is None

    def test_the_host_can_refuse(self, room):
        room.do("New", Claim("Ann")).do("Host", HandOver(room.player("New"), granted=False))
        assert (room.frame("New")["you"], room.frame("New")["claiming"]) == (None, None)

    def test_nobody_else_decides_or_sees_it(self, room):
        assert room.do("New", Claim("Ann")).send("New", HandOver(room.player("New"))) == "forbidden"
        assert room.frame("Bob")["desk"] is None

    def test_a_seat_whose_owner_is_here_cannot_be_taken(self, room):
        assert room.send("New", Claim("Bob")) == "invalid"
        room.do("New", Claim("Ann")).connect("Ann")
        assert room.send("Host", HandOver(room.player("New"))) == "invalid"

    def test_nor_can_an_accounts(self, room):
        room.people["Alice"] = log_in("Alice", guest=False)
        assert room.join("Alice").drop("Alice").wait(5).send("New", Claim("Alice")) == "invalid"

    def test_nor_the_hosts(self, room):
        assert room.join("Host").drop("Host").wait(60).send("New", Claim("Host")) == "invalid"
