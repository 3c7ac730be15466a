import pytest

from tests.support.programs import guest, room_of

from .test_sos import take_turn


def test_sockets_opened_under_trivia_play_sos_after_next_game(site):
    host, ann, bob = room_of(site, "Ann", "Bob")
    assert ann.refused("resign") == "invalid"
    host.do("next_game", game="sos", settings={"seconds": None})
    for screen in (ann, bob):
        screen.reach("playing")
    first, second = (ann, bob) if ann.game["to_move"] == ann.you["player"] else (bob, ann)
    take_turn(first)
    take_turn(second)
    assert "".join(second.game["grid"]).startswith("OO.")
    move = {"turn": second.game["turn"], "row": 0, "column": 0, "letter": "S"}
    assert first.send("place", **move)["message"] == "That cell is taken."
    assert first.refused("answer", turn=move["turn"], choice=0) == "invalid"


@pytest.mark.cluster
def test_a_socket_on_another_process_follows_the_teams_and_the_game(new_site):
    site = new_site()
    host, ann = room_of(site, "Ann")
    bob = guest(site, "Bob").join(host.state["room"]["code"], site.sibling())
    host.do("teams", mode="dealt")
    assert bob.until(lambda state: state["team"])["room"]["teams"] == host.state["room"]["teams"]
    host.do("next_game", game="sos")
    bob.do("resign")
    assert ann.reach("finished")["game"]["winners"] == [ann.you["player"]]
