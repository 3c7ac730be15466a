import pytest

from accounts.models import User
from games.chat.models import Chat
from games.chips import ledger
from games.contract import Start
from games.poker.rules.commands import Sit
from games.questions import Item
from games.rooms.commands import Configure, NextGame, Pause, SetUpTeams
from games.rooms.engine import commit
from games.rooms.engine.replica import Replica
from games.rooms.models import Snapshot
from games.rooms.refusals import explain
from games.rounds.models import Round
from games.sos.rules.commands import Resign
from games.trivia.rules.commands import Stop
from tests.poker.room import PokerRoom, check_ledger
from tests.trivia.quizzes import create_quiz


def settings_of(room):
    return room.frame()["room"]["settings"]


def quiz_of(login):
    item = Item(kind="choice", text="Two and two?", choices=("4", "5"), correct=(0,))
    return create_quiz(User.objects.get(pk=login.user_id), "Sums", [item]).pk


def test_everyone_goes_through_sos_and_back_with_their_seat_and_team(open_bench):
    room = open_bench("Ann", "Bob", "Cy", preset="hosted", seconds=45)
    before = room.do("Host", SetUpTeams("dealt")).start().do("Host", Pause()).frame("Cy")
    other_process = Replica()
    room.frame(replica=other_process)

    sos = room.do("Host", NextGame("sos", {"size": 3})).frame("Cy", other_process)
    assert (sos["room"]["game"], sos["room"]["players"], sos["room"]["paused"]) == ("sos", 3, False)
    assert (sos["room"]["teaming"], sos["room"]["teams"], sos["team"]) == (None, [], None)
    assert sos["game"]["turn"] > before["game"]["turn"]
    assert room.send("Host", SetUpTeams("pick")) == "invalid"
    room.do("Ann", Resign()).join("Di")

    back = room.do("Host", NextGame("trivia")).frame("Cy", other_process)
    assert back["game"]["phase"] == "lobby"
    assert (back["you"]["player"], back["team"]) == (before["you"]["player"], before["team"])
    assert back["room"]["settings"] == before["room"]["settings"]
    assert [team["players"] for team in back["room"]["teams"]] == [2, 2]
    assert list(Round.objects.values_list("game", "variant")) == [("sos", "person")]
    room.assert_a_fresh_process_agrees()


def test_each_variant_has_the_settings_that_the_room_last_gave_it(room):
    room.do("Host", NextGame("sos", variant="person")).do("Host", Configure({"size": 7}))
    room.do("Host", NextGame("sos", variant="computer"))
    assert (settings_of(room)["size"], settings_of(room)["computer"]) == (5, "medium")
    room.do("Host", NextGame("sos", {"seconds": 9}, "person"))
    assert [settings_of(room)[name] for name in ("size", "computer", "seconds")] == [7, None, 9]


def test_computers_stay_behind_with_their_game(room):
    assert room.do("Host", NextGame("poker", variant="practice")).row.players == 7
    assert room.do("Host", NextGame("sos", variant="computer")).row.players == 3
    assert list(room.do("Host", NextGame("trivia")).scores) == ["Ann", "Bob"]


def test_someone_who_slept_through_sos_is_in_the_next_quiz(room):
    room.do("Host", NextGame("sos")).wait(5 * 31)
    assert list(room.do("Host", NextGame("trivia")).scores) == ["Ann", "Bob"]


def test_poker_pays_out_when_it_is_left_and_takes_nothing_until_a_player_sits(db, monkeypatch):
    room = PokerRoom(monkeypatch)
    total = sum(room.balances) + 3_000
    room.do("Host", Start()).play("call").do("Host", NextGame("trivia"))
    balances = room.balances
    assert (sum(balances), ledger.stakes_at(room.row.pk)) == (total, {})
    room.do("Host", NextGame("poker")).join("Guest")
    assert (room.balances, room.game["seats"]) == (balances, [])
    assert room.send("Guest", Sit(1)) == "forbidden"
    assert room.do("Ann", Sit(0)).balances[1] == balances[1] - 1_000
    assert "accounted for" in check_ledger()


def test_only_the_host_chooses_a_quiz_and_only_their_own(room):
    mine, theirs = quiz_of(room.login("Host")), quiz_of(room.login("Ann"))
    assert room.send("Host", NextGame("trivia", {"quiz": theirs})) == "invalid"
    assert room.send("Staff", NextGame("trivia", {"quiz": mine})) == "forbidden"
    assert room.do("Host", NextGame("trivia", {"quiz": mine})).game["quiz"]["title"] == "Sums"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (NextGame("chess"), "must be one of: "),
        (NextGame("sos", variant="blitz"), "must be one of: person, computer"),
        (NextGame("sos", {"size": 99}), "size"),
        (NextGame("poker", {"buy_in": 2}), "must cover the big blind"),
        (NextGame("sos", turn=0), "moved on"),
        (Resign(), "another game"),
    ],
)
def test_a_refusal_says_why_and_the_round_goes_on(room, command, words):
    before, request = room.start().frame(), room.request("Host", command)
    assert words in explain(commit.commit(room.code, room.replica, [request])[request])
    assert room.frame() == before


def test_commands_behind_the_change_in_one_batch_meet_the_new_game(room):
    answer, change = room.start().an_answer(), NextGame("sos", turn=room.game["turn"])
    sent = [("Host", change), ("Host", change), ("Ann", answer), ("Host", Stop())]
    refusals = room.commit(*(room.request(*each) for each in [*sent, ("Bob", Resign())]))
    assert refusals == [None, "stale_turn", "invalid", "invalid", None]
    room.assert_a_fresh_process_agrees()


def test_a_deputy_cannot_change_the_game(room):
    assert room.drop("Host").wait(61).frame("Ann")["can_control"]
    assert room.send("Ann", NextGame("sos")) == "forbidden"


def test_a_standing_room_stays_with_its_game(open_bench):
    assert open_bench(standing="classic").send("Staff", NextGame("sos")) == "forbidden"


def test_it_is_a_way_out_of_a_broken_game(room):
    Snapshot.objects.update(state="{")
    room.replica = Replica()
    assert room.frame()["room"]["broken"]
    frame = room.do("Host", NextGame("sos")).frame()
    assert (frame["room"]["broken"], frame["game"]["phase"]) == (False, "playing")


def test_a_class_without_chat_does_not_get_it_with_the_next_game(open_bench):
    room = open_bench(preset="hosted").do("Host", NextGame("sos"))
    assert not Chat.at(room.code).enabled


@pytest.mark.django_db(transaction=True)
def test_the_pages_of_earlier_games_outlive_them(open_bench, client):
    room = open_bench("Ann", "Bob", questions=1).start().answer("Ann").answer("Bob").advance()
    room.do("Host", NextGame("sos")).do("Ann", Resign())
    replay = f"/r/{room.code}/replay/{room.game['replay']}"
    room.do("Host", NextGame("poker"))
    client.force_login(User.objects.get(pk=room.login("Host").user_id))
    results = [round.get_absolute_url() for round in Round.objects.all()]
    assert len(results) == 2
    for address in (*results, replay, f"/r/{room.code}/report"):
        assert "Ann" in client.get(address).text
    assert 'id="report-link" >' in client.get(f"/r/{room.code}").text


@pytest.mark.django_db(transaction=True)
def test_only_the_host_is_shown_the_titles_of_their_quizzes(room, client, admin_client):
    quiz_of(room.login("Host"))
    page = f"/r/{room.do('Host', NextGame('sos')).code}"
    assert "Next game" not in client.get(page).text
    assert "Sums" not in admin_client.get(page).text
    client.force_login(User.objects.get(pk=room.login("Host").user_id))
    assert "Sums" in client.get(page).text
