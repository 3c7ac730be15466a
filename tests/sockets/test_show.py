"""A room's look, characters, reactions and hidden scores, as a program sees them."""

from msgspec.structs import replace

from tests.support.programs import Person, account, guest, room_of, unique
from tests.trivia.quizzes import CHOICE, plant


def test_a_character_reaches_every_board_and_outlasts_the_game(site):
    host, ann, bob = room_of(site, "Ann", "Bob", preset="hosted")
    assert ann.you["avatar"] != bob.you["avatar"]
    ann.do("avatar", avatar=4242)
    host.until(lambda state: 4242 in [row["avatar"] for row in state["game"]["board"]])
    assert (ann.refused("avatar", avatar=-1), host.refused("avatar", avatar=1)) == (
        "invalid",
        "forbidden",
    )
    host.do("next_game", game="sos")
    assert ann.until(lambda state: state["room"]["game"] == "sos")["you"]["avatar"] == 4242


def test_reactions_are_passed_on_between_questions_and_never_stored(site):
    host, ann, bob = room_of(site, "Ann", "Bob", preset="hosted", seconds=600)
    clap, version = ann.state["room"]["reactions"][0], bob.state["version"]
    assert ann.send("react", emoji=clap)["type"] == "ack"
    assert host.read(lambda frame: frame["type"] == "reactions")["counts"] == {clap: 1}
    path = f"/api/v1/rooms/{host.state['room']['code']}"
    assert Person(site).get(path).json()["version"] == version
    assert ann.refused("react", emoji="<b>") == "invalid"
    assert host.refused("react", emoji=clap) == "forbidden"

    bob.flood("react", 8, emoji=clap)
    assert bob.read(lambda frame: frame["type"] == "error")["code"] == "rate_limited"

    host.do("start")
    assert ann.refused("react", emoji=clap) == "wrong_phase"
    host.advance()
    host.do("dress", reactions=False)
    ann.until(lambda state: state["room"]["reactions"] == [])
    assert ann.refused("react", emoji=clap) == "invalid"


def test_only_the_host_dresses_a_room_in_their_own_pictures_and_the_next_follows(site):
    teacher, other = account(site, name := unique("teacher")), account(site)
    _quiz, logo = plant(site, name, [replace(CHOICE, picture="red", alt="Red")])
    code = teacher.open_room(preset="hosted")
    host, ann = teacher.watch(code), guest(site, "Ann").join(code)

    def decor(code):
        return Person(site).get(f"/api/v1/rooms/{code}/decor/{logo}").status_code

    assert (ann.refused("dress", theme="pub"), decor(code)) == ("forbidden", 404)
    assert host.refused("dress", colour="red; background: url(x)") == "invalid"
    look = {"theme": "pub", "colour": "#ff0000", "logo": logo, "background": ""}
    host.do("dress", **look)
    ann.until(lambda state: state["room"]["look"] == look)
    assert decor(code) == 200
    assert teacher.watch(teacher.open_room("sos")).state["room"]["look"] == look

    other.watch(elsewhere := other.open_room()).send("dress", logo=logo)
    assert decor(elsewhere) == 404


def test_hidden_scores_are_on_no_route_that_a_player_has(site):
    teacher, ann = account(site), account(site)
    code = teacher.open_room(preset="hosted", questions=1, scores="hidden", public=True)
    host, first, last = teacher.watch(code), ann.join(code), guest(site, "Bob").join(code)
    host.do("start")
    first.answer()
    last.answer(right=False)
    host.reach("reveal")
    host.advance()
    state = last.reach("finished")
    assert (state["game"]["board"], state["game"]["winners"], last.you["rank"]) == ([], [], 0)
    assert ann.get(f"/api/v1/rooms/{code}/board").status_code == 403
    assert ann.get("/api/v1/me/results").json()["count"] == 0
    assert teacher.get(f"/api/v1/rooms/{code}/board").json()["count"] == 2
    assert "Bob" in teacher.get(f"/api/v1/rooms/{code}/report.csv").text
