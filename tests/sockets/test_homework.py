"""Groups and assignments as programs use them, on a real site."""

from concurrent.futures import ThreadPoolExecutor

import requests

from tests.support.programs import PATIENCE, Person, Screen, account

QUIZ = "Question,Answer 1,Answer 2,Correct\n" + "".join(f"Is it {n}?,Yes,No,1\n" for n in range(3))


def test_homework_survives_a_kill_and_two_devices_and_goes_with_its_group(new_site):
    site = new_site()
    teacher = account(site)
    quiz = teacher.post("/api/v1/quizzes", {"title": "Week 1", "text": QUIZ}).json()["id"]
    group = teacher.post("/api/v1/groups", {"name": "7B", "members": ["Ann"]}).json()
    terms = {"quiz": quiz, "group": group["id"]}
    start = (
        f"/api/v1/assignments/{teacher.post('/api/v1/assignments', terms).json()['code']}/attempts"
    )
    tokens = [Person(site).post("/api/v1/passes", group["members"][0]).json() for _ in range(4)]
    ann, *_ = devices = [Person(site, each["access_token"]) for each in tokens]

    with ThreadPoolExecutor(len(devices)) as at_once:
        [attempt] = set(at_once.map(lambda each: each.post(start, {}).json()["attempt"], devices))
        answers = f"/api/v1/attempts/{attempt}/answers"
        bodies = [{"number": 1, "choice": n % 2} for n in range(len(devices))]
        replies = list(at_once.map(lambda each, body: each.post(answers, body), devices, bodies))
    taken = [(body, reply.json()) for body, reply in zip(bodies, replies, strict=True) if reply.ok]
    assert len(taken) == 2
    assert taken[0] == taken[1]

    site.kill()
    site.start()
    body, reply = taken[0]
    assert ann.post(answers, body).json() == reply
    assert ann.post(start, {}).json()["question"] == reply["question"]

    assert Screen(site, "/ws/chat/", ann.headers).read(lambda frame: True)["type"] == "error"
    room = {"game": "trivia", "group": group["id"]}
    seat = ann.join(code := teacher.post("/api/v1/rooms", room).json()["code"])
    teacher.watch(code).do("start")
    seat.answer()
    address = f"{site.url}/api/v1/groups/{group['id']}"
    assert requests.delete(address, headers=teacher.headers, timeout=PATIENCE).status_code == 204
    assert seat.close_code()
    assert ann.post(start, {}).status_code == 401
    assert "Ann" not in teacher.get(f"/api/v1/rooms/{code}/report.csv").text
    left = "print(Round.objects.count(), Answer.objects.count(), Attempt.objects.count())"
    assert site.manage("shell", "-v0", "-c", left).stdout.split() == ["0"] * 3
