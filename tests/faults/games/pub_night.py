"""A night of two rounds on answer sheets, whose host goes on once every table has written."""

from tests.support.programs import account

from ..table import Table

FILE = """\
Round,Question,Answer
Places,Capital of Peru?,Lima
,Longest river?,Nile
Music,Who sang Waterloo?,ABBA
,Who sang Jolene?,Dolly Parton
"""
KEYS = dict(line.split(",")[1:] for line in FILE.splitlines()[1:])


class PubNight(Table):
    game = "trivia"
    names = ("Owls", "Bats", "Foxes")
    moves = ("answer",)
    rounds = 2
    _left_turn = None

    def person(self, name):
        if name != "Host":
            return super().person(name)
        host = account(self.cluster.webs[0])
        self.quiz = host.post("/api/v1/quizzes", {"title": "Friday", "text": FILE}).json()["id"]
        return host

    def settings(self):
        rules = {"preset": "hosted", "reveal": "round", "points": 1, "timers": False}
        return rules | {"quiz": self.quiz}

    def begin(self):
        self.host.send("start")

    def lead(self, game):
        waiting = game["phase"] == "question" and game["answered"] < len(self.seats)
        if game["phase"] != "lobby" and not waiting and game["turn"] != self._left_turn:
            self._left_turn = game["turn"]
            self.host.send("advance", turn=game["turn"])

    def play(self, seat, game):
        if game["phase"] == "question":
            text = seat.random.choice([KEYS[game["question"]["text"]], "No idea"])
            seat.send("answer", turn=game["turn"], text=text)

    def is_over(self, state):
        return state["game"]["final"]

    def missing_from(self, state, seat):
        for move in seat.accepted:
            is_open = move.command["turn"] == state["game"]["turn"]
            if is_open and state["you"]["answer"] != move.command["text"]:
                yield f"does not see their {move.command} in {state}"

    def recorded(self, seat, move):
        return seat.player, move.command["text"]

    def stored(self, events):
        for event in events:
            if event["type"] == "answered":
                yield event["player"], event["response"]["given"]

    def misfired(self, events):
        opened = [each["number"] for each in events if each["type"] == "question_opened"]
        if opened != [1, 2] * self.rounds:
            yield f"the questions went {opened}"

    def scores(self):
        return {
            seat.player: sum(move.command["text"] in KEYS.values() for move in seat.accepted)
            for seat in self.seats
        }

    def shown_scores(self, game):
        return {row["player"]: row["total"] for row in game["overall"]}
