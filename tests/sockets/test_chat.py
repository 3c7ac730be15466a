"""Chat over real sockets."""

import psycopg
import pytest

from tests.support.programs import PASSWORD, Person, Screen, guest, room_of, unique


def heard(screen, until):
    """Every message's text, once `until` is among them."""

    def texts():
        return [frame["text"] for frame in screen.frames if frame["type"] == "chat"]

    if until not in texts():
        screen.read(lambda frame: frame.get("text") == until)
    return texts()


def lobby(person, site=None):
    return Screen(site or person.site, "/ws/chat/", person.headers)


def online(screen, *names):
    return screen.read(lambda frame: frame["type"] == "online" and frame["names"] == list(names))


@pytest.mark.parametrize("game", ["trivia", "sos", "poker"])
def test_every_game_has_chat_with_acks_history_and_privacy(site, game):
    host, ann = room_of(site, "Ann", game=game)
    code, person = host.state["room"]["code"], guest(site, "Bob")
    bob, stranger = person.watch(code), Person(site).watch(code)
    bob.post("join")
    ack = bob.send("chat", "b1", text="psst", to=ann.you["player"])
    assert (ack["type"], ack["you"]["name"]) == ("ack", "Bob")
    again = person.watch(code)
    assert again.send("chat", "b1", text="psst", to=ann.you["player"])["type"] == "ack"
    assert again.refused("chat", id="b1", text="other") == "id_reused"
    # The receipt is read before the sender's rights, which a deputy can lose before resending.
    assert again.refused("mute", id="b1", player=ann.you["player"]) == "id_reused"
    assert host.do("chat", text="hello")["you"] is None

    for screen in (ann, bob, again, person.watch(code)):
        assert heard(screen, "hello") == ["psst", "hello"]
    assert heard(host, "hello") == ["hello"]
    private, public = (frame for frame in ann.frames if frame["type"] == "chat")
    assert (private["from"], private["to"]) == (ack["you"]["player"], ann.you["player"])
    versions = [frame["version"] for frame in bob.frames if "version" in frame]
    assert versions == sorted(versions)

    assert ann.refused("remove_message", message=public["id"]) == "forbidden"
    assert ann.refused("configure_chat", enabled=False) == "forbidden"
    assert ann.refused("chat", text="hi", to=10**30) == ann.refused("chat") == "invalid"
    host.post("remove_message", message=public["id"])
    assert ann.read(lambda frame: frame["type"] == "chat_removed")["id"] == public["id"]
    assert stranger.refused("chat", text="hi") == "forbidden"
    assert not [frame for frame in stranger.frames if frame["type"].startswith("chat")]


def test_the_front_page_has_chat_and_names_for_those_with_credentials_and_survives_a_kill(new_site):
    site, username = new_site(), unique("staff")
    site.create_staff(username, PASSWORD)
    login = Person(site).post(
        "/_allauth/app/v1/auth/login", {"username": username, "password": PASSWORD}
    )
    staff, person = lobby(Person(site, login.json()["meta"]["access_token"])), guest(site, "Ann")
    ann = lobby(person)
    assert online(ann, "Ann", username)["count"] == 2
    assert lobby(Person(site)).close_code() == 4401
    assert "2 people are online" in Person(site).get("/").text
    assert ann.send("chat", text="anyone?")["type"] == "ack"
    assert ann.refused("chat", text="psst", to=1) == ann.refused("join") == "invalid"
    assert ann.refused("configure_chat", enabled=False) == "forbidden"
    message = staff.read(lambda frame: frame["type"] == "chat")
    assert staff.send("mute", message=message["id"])["type"] == "ack"
    staff.close()
    online(ann, "Ann")

    site.kill()
    site.start()
    ann = lobby(person)
    assert heard(ann, "anyone?") == ["anyone?"]
    assert ann.refused("chat", text="hello?") == "forbidden"


def test_the_front_pages_chat_can_be_switched_off(new_site):
    site = new_site(env={"TRIVIASITE_LOBBY_CHAT": "off"})
    assert lobby(guest(site, "Ann")).close_code() == 4404
    assert 'id="online"' not in Person(site).get("/").text
    _host, ann = room_of(site, "Ann")
    ann.do("chat", text="rooms still have it")


@pytest.mark.cluster
def test_processes_share_one_order_one_limit_and_one_list_and_take_no_rooms_lock(new_site):
    site = new_site(env={"TRIVIASITE_CHAT_MESSAGES": "20", "TRIVIASITE_CHAT_SECONDS": "600"})
    other, (host,) = site.sibling(), room_of(site)
    code, people = host.state["room"]["code"], [guest(site, name) for name in ("Ann", "Bob")]
    ann, ann_too, bob = (
        people[0].join(code),
        people[0].watch(code, other),
        people[1].join(code, other),
    )
    for screen in (host, ann, ann_too, bob):
        screen.until(lambda state: state["room"]["players"] == 2)

    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        database.execute("SELECT 1 FROM rooms_room FOR NO KEY UPDATE")
        for number in range(10):
            for screen in (ann, ann_too):
                screen.post("chat", f"twice-{number}", text=f"a{number}")
            bob.post("chat", f"b{number}", text=f"b{number}")
        replies = [
            s.reply_to(id) for s, id in ((ann, "twice-9"), (ann_too, "twice-9"), (bob, "b9"))
        ]
        assert {reply["type"] for reply in replies} == {"ack"}, replies
    bob.do("chat", text="psst", to=ann.you["player"])
    host.do("chat", text="end")
    public = heard(host, "end")
    assert len(public) == len(set(public)) == 21
    for screen in (ann, ann_too, bob):
        assert heard(screen, "end") == [*public[:-1], "psst", "end"]

    bob_too = people[1].watch(code)
    assert [bob_too.send("chat", text="x")["type"] for _ in range(10)] == ["ack"] * 9 + ["error"]
    here, there = lobby(guest(site, "Cat")), lobby(people[1], other)
    online(here, "Bob", "Cat")
    assert here.send("chat", text="hi")["type"] == "ack"
    assert heard(there, "hi") == ["hi"]


def test_a_change_without_a_hint_reaches_screens_all_the_same(site):
    _host, ann = room_of(site, "Ann")
    ann.post("chat", text="oops")
    id = ann.read(lambda frame: frame["type"] == "chat")["id"]
    removal = f"remove_everywhere(Message.objects.filter(pk={id}))"
    site.manage("shell", "-c", f"from games.chat.moderation import *; {removal}")
    assert ann.read(lambda frame: frame["type"] == "chat_removed")["id"] == id
