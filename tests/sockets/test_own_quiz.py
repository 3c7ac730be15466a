import json

from msgspec.structs import replace

from tests.quizzes.own.support import sound
from tests.support.programs import Person, account, guest, unique
from tests.trivia.quizzes import NUMBER, TUNE, TYPED, plant


def test_a_quiz_its_pictures_and_typed_answers_reach_only_those_who_may_have_them(site):
    username = unique("teacher")
    teacher, stranger, pupil = account(site, username), account(site), guest(site, "Ann")
    items = [replace(TYPED, picture="red", alt="A map"), replace(NUMBER, picture="blue")]
    quiz, first, second = plant(site, username, items)

    def try_to_open(id):
        reply = stranger.post("/api/v1/rooms", {"game": "trivia", "settings": {"quiz": id}})
        return reply.status_code, reply.json()

    assert try_to_open(quiz) == try_to_open(quiz + 1000)
    assert try_to_open(quiz)[0] == try_to_open(10**30)[0] == 400
    other_code = stranger.open_room()
    other = stranger.watch(other_code)
    refusals = [other.send("configure", settings={"quiz": id}) for id in (quiz, quiz + 1000)]
    assert len({(each["code"], each["message"]) for each in refusals}) == 1

    code = teacher.open_room(preset="hosted", quiz=quiz, seconds=None)
    room = f"/api/v1/rooms/{code}"

    def statuses(person):
        return [person.get(f"{room}/pictures/{id}").status_code for id in (first, second)]

    assert pupil.get(room).json()["game"]["quiz"]["title"] == "Friday <b>quiz</b>"
    host, ann, projector = teacher.watch(code), pupil.join(code), Person(site).watch(code)
    assert statuses(pupil) == [404, 404]
    host.do("start")
    assert host.game["question"]["picture"] == {"id": first, "alt": "A map"}
    assert statuses(pupil) == statuses(Person(site)) == [200, 404]
    assert stranger.get(f"/api/v1/rooms/{other_code}/pictures/{first}").status_code == 404

    turn = ann.reach("question")["game"]["turn"]
    assert "Paulo" not in json.dumps(ann.frames + host.frames, ensure_ascii=False)
    assert ann.refused("answer", turn=turn, choice=0) == "invalid"
    assert ann.refused("answer", turn=turn, choice=0, text="Rio") == "invalid"
    ann.do("answer", turn=turn, text="Sao Paolo")
    turn = projector.reach("reveal")["game"]["turn"]
    assert "Paolo" not in json.dumps(projector.frames)
    assert second not in json.dumps(projector.frames + ann.frames)
    assert pupil.get(f"{room}/typed").status_code == 403
    assert teacher.get(f"{room}/typed").json()["answers"] == [
        {"text": "Sao Paolo", "count": 1, "close": True}
    ]
    assert ann.refused("accept", turn=turn, text="Sao Paolo") == "forbidden"
    host.do("accept", turn=turn, text="Sao Paolo")
    ann.until(lambda state: state["you"]["score"] == 1000)
    for _twice in range(2):
        host.do("accept", turn=turn, text="sao paolo", save=True)
    saved = teacher.get(f"/api/v1/quizzes/{quiz}").json()["questions"][0]
    assert saved["choices"] == [*TYPED.choices, "Sao Paolo"]

    host.advance()
    turn = ann.reach("question", 2)["game"]["turn"]
    ann.socket.send(f'{{"id": "huge", "type": "answer", "turn": {turn}, "number": 1e999}}')
    assert ann.reply_to("huge")["code"] == "invalid"
    assert ann.do("answer", turn=turn, number=42)["you"]["score"] == 2000
    assert statuses(pupil) == [200, 200]
    host.do("kick", player=ann.you["player"])
    assert statuses(pupil) == [403, 403]


def test_the_lobbys_count_follows_the_quiz(site):
    teacher = account(site, username := unique("teacher"))
    [quiz] = plant(site, username, [TYPED, NUMBER])
    lobby = teacher.watch(teacher.open_room(preset="hosted", quiz=quiz))
    remove = "from games.quizzes.editor import changes; q = Quiz.objects.get(pk=%d); "
    site.manage("shell", "-c", remove % quiz + "changes.remove(q, q.questions.last().pk)")
    assert lobby.until(lambda state: state["game"]["quiz"]["questions"] == 1)


def test_a_clip_reaches_nobody_before_its_question(site):
    teacher = account(site, username := unique("teacher"))
    [quiz] = plant(site, username, [NUMBER, TUNE])
    code = teacher.open_room(preset="hosted", quiz=quiz)
    host, ann = teacher.watch(code), guest(site, "Ann").join(code)
    id = site.manage("shell", "-v0", "-c", f"print(Quiz.objects.get(pk={quiz}).clips().get().pk)")
    address = f"/api/v1/rooms/{code}/clips/{id.stdout.strip()}"
    host.do("start")
    host.advance()
    ann.reach("reveal")
    assert Person(site).get(address).status_code == 404
    assert id.stdout.strip() not in json.dumps(ann.frames + host.frames)
    host.advance()
    assert Person(site).get(address).content == sound(3)
