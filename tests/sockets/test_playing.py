import json
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest

from tests.support.programs import Person, account, choice_for, guest, room_of

pytestmark = pytest.mark.on_both_servers

# Four of these, which is what a phone gets over a question, stay under 20 KB.
LARGEST_FRAME = 4_600


def scores(screen):
    return {row["name"]: row["score"] for row in screen.game["board"]}


def test_a_state_frame_has_what_the_protocol_promises(site):
    host, ann = room_of(site, "Ann")
    host.do("start")
    state = ann.reach("question")
    assert state.keys() >= {"type", "version", "now", "room", "game", "you", "can_control"}
    assert state["room"].keys() >= {"code", "game", "settings", "players", "locked", "paused"}
    assert ann.game.keys() >= {"phase", "turn", "deadline", "winners", "answered"}
    assert ann.game["question"].keys() >= {"number", "of", "text", "choices", "removed"}
    assert ann.game["board"][0].keys() >= {"player", "name", "score", "rank", "answered", "away"}
    assert ann.you.items() >= {"name": "Ann", "score": 0, "rank": 1, "answer": None}.items()
    assert (host.you, host.state["can_control"], state["can_control"]) == (None, True, False)


def test_the_worker_moves_a_round_on_to_its_winners_and_versions_never_decrease(site):
    host, ann, bob = room_of(site, "Ann", "Bob", questions=1)
    host.do("start")
    assert ann.answer()["you"]["score"] == 100
    bob.answer(right=False)
    reveal = ann.reach("reveal")
    assert 0 < reveal["game"]["deadline"] - reveal["now"] <= 3000
    assert ann.reach("finished")["game"]["winners"] == [ann.you["player"]]
    versions = [frame["version"] for frame in ann.frames if "version" in frame]
    assert versions == sorted(versions)


@pytest.mark.parametrize("ids", [["same"] * 5, list("abcde")], ids=["one id", "five ids"])
def test_five_copies_of_an_answer_score_once_and_never_close_the_question(site, ids):
    host, _bob = room_of(site, "Bob")
    ann = guest(site, "Ann")
    tabs = [ann.join(host.state["room"]["code"]) for _ in ids]
    host.do("start")
    move = {"turn": host.game["turn"], "choice": choice_for(host.game["question"])}
    for tab, id in zip(tabs, ids, strict=True):
        tab.post("answer", id, **move)
    replies = [tab.reply_to(id) for tab, id in zip(tabs, ids, strict=True)]
    assert sum(reply["type"] == "ack" for reply in replies) == (5 if ids[0] == "same" else 1)
    host.do("lock", locked=True)
    assert (host.game["phase"], host.game["answered"]) == ("question", 1)
    assert scores(host) == {"Ann": 100, "Bob": 0}


@pytest.mark.parametrize("preset", ["classic", "hosted"])
def test_nothing_tells_the_right_choice_before_the_reveal(site, preset):
    host = account(site)
    code = host.open_room(preset=preset, seconds=600)
    screens = [host.join(code), guest(site, "Bob").join(code), Person(site).watch(code)]
    ann = guest(site, "Ann").join(code)
    screens[0].do("start")
    ann.answer()
    for screen in screens:
        screen.until(lambda state: state["game"]["answered"] == 1)
    paths = [f"/api/v1/rooms/{code}", f"/api/v1/rooms/{code}/board"]
    seen = [host.get(path).text for path in paths]
    seen += [json.dumps(frame, ensure_ascii=False) for each in screens for frame in each.frames]

    question = ann.game["question"]
    for text in seen:
        assert not any(
            key in text for key in ('"correct"', '"spread"', '"choice":', '"given"', '"right": t')
        )
        # Only as one of the choices does the key appear, so as often as each of the others.
        quoted = [json.dumps(choice, ensure_ascii=False) for choice in question["choices"]]
        assert len({text.count(choice) for choice in quoted}) == 1
    assert question["text"][:20] not in host.get(f"/r/{code}").text
    if preset == "hosted":
        assert {*scores(ann).values(), ann.you["score"], ann.you["points"]} == {0, None}
    screens[0].advance()
    assert screens[0].game["question"]["correct"] == [choice_for(question)]


def test_a_non_hosts_control_is_refused(site):
    host, ann, bob = room_of(site, "Ann", "Bob")
    stranger = Person(site).watch(host.state["room"]["code"])
    for screen in (ann, stranger):
        assert screen.refused("start") == "forbidden"
        assert screen.refused("kick", player=bob.you["player"]) == "forbidden"
    assert stranger.refused("join", name="Eve") == "forbidden"


def test_a_later_socket_has_the_same_seat_score_and_answer_in_every_phase(site):
    host = guest(site, "Hal")
    code = host.open_room(preset="hosted", questions=1, seconds=None)
    first, _bob = host.join(code), guest(site, "Bob").join(code)
    phases = []
    for step in (lambda: first.do("start"), first.answer, first.advance, first.advance, dict):
        again = host.watch(code.lower()[:3] + "-" + code[3:])
        assert (again.you, again.state["can_control"]) == (first.you, True)
        assert host.get(f"/api/v1/rooms/{code}").json()["you"] == first.you
        phases.append(again.game["phase"])
        step()
    assert phases == ["lobby", "question", "question", "reveal", "finished"]


def test_many_sams_in_the_same_instant_give_one_sam(site):
    code = guest(site, "Host").open_room()
    names = ["Sam", "sam ", "SAM", "Sam"]
    screens = [guest(site, name).watch(code) for name in names]
    with ThreadPoolExecutor(len(names)) as pool:
        replies = list(pool.map(lambda screen: screen.send("join"), screens))
    assert sorted(reply.get("code", "") for reply in replies) == ["", *["name_taken"] * 3]


def test_the_question_closes_when_the_last_one_awaited_goes_away(site):
    host, ann, bob = room_of(site, "Ann", "Bob")
    host.do("start")
    ann.answer()
    bob.close()
    board = ann.reach("reveal")["game"]["board"]
    assert [row["name"] for row in board if row["away"]] == ["Bob"]


def test_a_kicked_player_is_told_why_and_kept_out_until_the_kick_is_undone(site):
    [host] = room_of(site)
    code, ann = host.state["room"]["code"], guest(site, "Ann")
    screen = ann.join(code)
    host.do("kick", player=screen.you["player"], reason="Be kind")
    assert screen.close_code() == 4403
    assert screen.frames[-1]["message"] == "The host removed you from this room. Reason: Be kind"
    assert ann.connect(code).close_code() == 4403
    assert ann.get(f"/api/v1/rooms/{code}").json()["code"] == "kicked"
    host.do("unkick", player=screen.you["player"])
    assert ann.join(code).you["name"] == "Ann"


def test_closing_a_room_closes_its_screens(site):
    host, ann = room_of(site, "Ann")
    assert host.send("close")["type"] == "ack"
    assert (ann.close_code(), ann.frames[-1]["code"]) == (4404, "room_closed")


def test_a_crowds_answers_reach_a_screen_in_few_frames(site):
    host, *crowd = room_of(site, *(f"p{number}" for number in range(55)), preset="hosted")
    host.do("start")
    before = len(host.frames)
    for screen in crowd:
        screen.post("answer", turn=host.game["turn"], choice=0)
    reveal = host.reach("reveal")
    # Progress comes at most once in 100 ms, however long a busy machine takes over it.
    elapsed = reveal["now"] - host.frames[before - 1]["now"]
    assert len(host.frames) - before <= 3 + elapsed // 100
    assert (reveal["game"]["answered"], len(reveal["game"]["board"])) == (55, 20)
    assert len(json.dumps(reveal, separators=(",", ":"))) < LARGEST_FRAME
    page = Person(site).get(f"/api/v1/rooms/{reveal['room']['code']}/board?offset=50").json()
    assert (page["count"], len(page["board"])) == (55, 5)


def test_in_a_crowd_a_phone_seldom_hears_of_the_others_answers_but_the_host_does(site):
    host, ann, *crowd = room_of(site, *(f"p{number}" for number in range(55)), preset="hosted")
    host.do("start")
    opened = ann.reach("question")["now"]
    before = len(ann.frames)
    for count, screen in enumerate(crowd[:12], 1):
        screen.do("answer", turn=host.game["turn"], choice=0)
        host.until(lambda state, count=count: state["game"]["answered"] == count)
    host.advance()
    elapsed = ann.reach("reveal")["now"] - opened
    states = [frame for frame in ann.frames[before:] if frame["type"] == "state"]
    assert len(states) <= 1 + elapsed // 10_000
    assert max(len(json.dumps(each, separators=(",", ":"))) for each in states) < LARGEST_FRAME


def test_in_a_crowd_a_phone_hears_at_once_of_its_extra_time(site):
    names = (f"p{number}" for number in range(51))
    host, ann, bob, *_ = room_of(site, *names, preset="hosted", seconds=60)
    host.do("start")
    for screen in (ann, bob):
        host.do("extend_time", player=screen.you["player"], factor=2)
    # Without a frame of its own, the next would be the reveal's.
    host.advance()
    bob.reach("reveal")
    states = [frame for frame in bob.frames if frame["type"] == "state" and frame["you"]]
    assert ("question", 2) in {(s["game"]["phase"], s["you"]["time_factor"]) for s in states}


def test_a_socket_without_a_login_can_log_in_once(site):
    code = guest(site, "Host").open_room()
    ann, bob = (guest(site, name).headers["Authorization"].split()[1] for name in ("Ann", "Bob"))
    screen = Person(site).watch(code)
    assert screen.refused("join") == "forbidden"
    screen.do("log_in", token=ann)
    screen.do("log_in", token=bob)
    assert screen.do("join")["you"]["name"] == "Ann"


def test_logging_in_on_a_socket_is_refused_as_opening_one_is(site):
    host = guest(site, "Host")
    code = host.open_room()
    ann = guest(site, "Ann")
    host.watch(code).do("kick", player=ann.join(code).you["player"])
    for token in ("nonsense é", ann.headers["Authorization"].split()[1]):
        opened, later = (
            Person(site, token.replace(" é", "")).connect(code),
            Person(site).watch(code),
        )
        later.post("log_in", token=token)
        assert later.close_code() == opened.close_code()
        assert later.frames[-1]["code"] == opened.frames[-1]["code"]


def test_the_openapi_document_describes_the_state_frame(site):
    host, ann = room_of(site, "Ann")
    host.do("start")
    document = Person(site).get("/api/v1/openapi.json").json()
    reply = document["paths"]["/api/v1/rooms/{code}"]["get"]["responses"]["200"]
    schema = reply["content"]["application/json"]["schema"] | {"components": document["components"]}
    jsonschema.validate(ann.reach("question"), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(ann.state | {"game": {"phase": "question"}}, schema)
