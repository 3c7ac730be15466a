import csv
import io

from django.test import Client

from accounts.logins import Login
from tests.trivia.quizzes import create_quiz

HOUR = 3_600_000
# By each question's text: the choices to pick, in order, or the text to write.
KEYS = {
    "A prime?": "5",
    "Bats lay eggs.": "False",
    "Which are planets?": ["Mars", "Venus"],
    "Brazil's largest city?": "sao paulo",
    "A marathon, in km?": "42.2",
    "Smallest first": ["Ant", "Cat", "Horse"],
    "Tea or coffee?": "Tea",
    "Match the capitals": ["Lima", "N'Djamena", "Suva", "Vientiane"],
    "Tonight, in a word?": "fun",
    "Why is the sky blue?": "Scattering",
}


def fields_for(question, answer=None):
    """The body that gives this answer, or the right one, however the choices were shuffled."""
    answer, choices = answer or KEYS.get(question["text"]), question["choices"]
    if isinstance(answer, list):
        return {"number": question["number"], "choices": [*map(choices.index, answer)]}
    given = {"choice": choices.index(answer)} if choices else {"text": answer}
    return {"number": question["number"], **given}


class Caller(Client):
    """A browser that is logged in, and calls the API too."""

    def __init__(self, user):
        super().__init__()
        self.user = user
        self.force_login(user)

    @property
    def as_login(self):
        return Login.of(self.user, self.session.session_key)

    def api(self, route, **body):
        return self.post(f"/api/v1/{route}", body, content_type="application/json")

    def rows(self, route):
        text = self.get(f"/api/v1/{route}").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    def marks(self, code):
        rows = self.rows(f"assignments/{code}/report.csv")
        return {row["name"]: (int(row["correct"]), float(row["percent"])) for row in rows}

    def markbook(self, group):
        rows = self.rows(f"groups/{group.pk}/results.csv")
        return {row.pop("name"): [*row.values()] for row in rows}

    def set(self, *items, group=None, **terms):
        quiz = create_quiz(self.user, "Week 1", items)
        reply = self.api("assignments", quiz=quiz.pk, group=group and group.pk, **terms)
        assert reply.status_code == 201, reply.text
        return reply.json()["code"]

    def start(self, code):
        self.at = self.api(f"assignments/{code}/attempts").json()
        return self.at

    def send(self, body):
        return self.api(f"attempts/{self.at['attempt']}/answers", **body)

    def answer(self, answer=None):
        reply = self.send(fields_for(self.at["question"], answer))
        assert reply.status_code == 200, reply.text
        self.at = reply.json()
        return self.at

    def do(self, code, *answers):
        """A whole attempt: these answers first, and then right ones."""
        self.start(code)
        answers = iter(answers)
        while not self.at["finished"]:
            self.answer(next(answers, None))

    def own_data(self):
        return b"".join(self.get("/accounts/data/download/").streaming_content).decode()
