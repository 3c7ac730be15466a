"""Something awkward for every page to show. `plant` runs in a site's shell before it starts."""

import json
import time
from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.test import Client

from accounts.logins import Login
from accounts.models import User
from games.assignments import attempts
from games.assignments.setting import set_quiz
from games.chat.commands import ReportMessage
from games.chat.models import Report
from games.chips.models import Transfer
from games.contract import GAMES
from games.groups.models import Group
from games.poker.models import PlayedHand
from games.poker.rules.commands import Call, Sit
from games.questions import Item
from games.rooms.commands import Close, Configure, Join, SetUpTeams
from games.rooms.engine import clock
from games.rooms.engine.replica import Replica
from games.rooms.opening import open_room
from games.rounds.models import Round
from games.sos.rules.commands import Place, Resign
from games.trivia.rules.commands import Void
from stats.groups.members import create_group
from tests.chat.support import ChatBench
from tests.quizzes.own.support import EVERY_KIND, picture
from tests.rooms.bench import FakeClock, log_in
from tests.support.programs import PASSWORD
from tests.trivia.quizzes import create_quiz

LONG_NAME, ARABIC_NAME = "W" * 24, "ليلى بنت عبد الله"
LONG_TITLE = "The Donaudampfschifffahrtsgesellschaftskapitän memorial quiz, part 2"
AWKWARD_QUESTIONS = [
    Item(
        text="Which of these, going by the minutes of the last general meeting, came first? " * 3,
        choices=("The one that nobody remembers agreeing to at the time", "W" * 40, "No", "Both"),
        correct=(0,),
        picture="teal",
        alt="A teal rectangle",
    ),
    Item(text="ما هي عاصمة مصر؟", choices=("القاهرة", "الرباط", "تونس", "عمّان"), correct=(0,)),
]


class Evening(ChatBench):
    """One room after another. Host is staff, and the others who have a name here are guests."""

    def __init__(self):
        an_hour_ago = FakeClock()
        an_hour_ago.now = int(time.time() - 3600) * 1000
        clock.wall_ms = lambda: an_hour_ago.now
        super().__init__(an_hour_ago)
        self.do("Host", Close())
        self.host = User.objects.create_superuser(LONG_NAME, "host@example.com", PASSWORD)
        self.people["Host"] = Login.of(self.host, session_of(self.host))

    def user(self, who):
        return User.objects.get(pk=self.login(who).user_id)

    def open(self, game, settings, host="Host", **options):
        room = open_room(self.login(host), GAMES[game], settings, **options)
        self.code, self.replica = room.code, Replica()
        return self.connect(host)

    def trivia(self, quiz, crowd):
        """In teams: a round from the bank, and then the awkward questions."""
        self.open("trivia", {}).do("Host", SetUpTeams("dealt", count=2))
        names = ["Host", "Sam", ARABIC_NAME, *(f"Player {n}" for n in range(crowd))]
        for name in names:
            self.connect(name).do(name, Join())
        self.switch(enabled=True)
        self.chat("Sam", ReportMessage(self.say(ARABIC_NAME, f"ما هذا؟ {LONG_TITLE}"), "Rude"))
        self.start()._play_round(names)
        self.do("Host", Configure({"quiz": quiz.pk})).advance()._play_round(names, void=2)
        return self.do("Host", Close()).row

    def _play_round(self, names, void=None):
        if self.phase == "lobby":
            self.start()
        while (state := self.replica.state).phase != "finished":
            if state.phase == "question":
                right = [(n + state.number) % (n % 5 + 2) > 0 for n in range(len(names))]
                self.commit(*map(self.request, names, map(self.an_answer, right)))
            elif state.number == void:
                self.do("Host", Void(void))
            if state.phase != "question" or self.phase == "question":
                self.advance()

    def sos(self):
        self.open("sos", {}).join("Host").join(ARABIC_NAME)
        for column, letter in enumerate("SOS"):
            self.do(self.to_move(), Place(self.game["turn"], 0, column, letter))
        return self.do(ARABIC_NAME, Resign()).do("Host", Close()).row.sos_games.get()

    def poker(self):
        self.people["Ann"] = log_in("Ann", guest=False)
        self.open("poker", {"min_players": 2, "name": "Friday night"})
        self.do("Host", Sit(0, 1_000)).connect("Ann").do("Ann", Sit(1, 1_000)).start()
        while not PlayedHand.objects.exists():
            self.do(self.to_move(), Call(self.game["turn"]))
        self.do("Host", Close())
        return PlayedHand.objects.get()

    def school(self, quiz):
        """A class that has played once, and has done one assignment of two."""
        group = create_group(self.host, LONG_TITLE, [ARABIC_NAME, "W" * 60])
        Group.objects.update(join_key="secret", table_key="secret")
        pupil = group.memberships.get(name=ARABIC_NAME)
        login = self.people[ARABIC_NAME] = Login.of(pupil.user, session_of(pupil.user))
        self.open("trivia", {"questions": 1}, group=group.pk).join(ARABIC_NAME)
        self._play_round([ARABIC_NAME])
        short = create_quiz(self.host, LONG_TITLE, AWKWARD_QUESTIONS[1:])
        due = clock.wall() + timedelta(days=7)
        done, begun = set_quiz(short, group, attempts_allowed=2), set_quiz(quiz, group, due=due)
        for assignment in (done, begun):
            attempt = attempts.start(assignment, login)
            shown = attempts.progress(attempt).question.choices
            wrong = shown.index("تونس" if assignment is done else "No")
            attempts.answer(attempt.pk, login, 1, {"choice": wrong})
        return {
            **{"group": group.pk, "listed": pupil.pk, "pass": pupil.user.pass_key},
            **{"lesson": self.code, "done": done.code, "begun": begun.code, "attempt": attempt.pk},
        }

    def to_move(self):
        user_id = self.replica.roster.by_id[self.game["to_move"]].user_id
        return next(who for who, login in self.people.items() if login.user_id == user_id)


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def plant(crowd=0):
    """Prints the logins, and the parts of addresses, that lead to it all."""
    evening = Evening()
    host, pictures = evening.host, {"teal": picture((900, 600))}
    quiz = create_quiz(host, LONG_TITLE, [*AWKWARD_QUESTIONS, *EVERY_KIND], pictures)
    host.quizzes.update(share_key="secret")
    short = create_quiz(host, "مسابقة الجمعة", AWKWARD_QUESTIONS, pictures)
    room = evening.trivia(short, crowd)
    evening.people["Newcomer"] = log_in("Newcomer", guest=False)
    planted = {
        "quiz": quiz.pk,
        "question": quiz.questions.first().pk,
        "empty_quiz": create_quiz(host, "Next week", []).pk,
        "closed": room.code,
        "round": Round.objects.latest("pk").pk,
        "replay": evening.sos().get_absolute_url(),
        "hand": evening.poker().pk,
        "home_game": evening.open("poker", {"mode": "home"}).do("Host", Sit(0)).code,
        "unplayed": evening.open("trivia", {}, public=True).code,
        "unplayed_id": evening.row.pk,
        "host": host.pk,
        "username": host.username,
        "transfer": Transfer.objects.latest("pk").pk,
        "report": Report.objects.get().pk,
        "private": evening.open("trivia", {}, host="Sam", accounts_only=True).code,
        "cookies": {who: session_of(evening.user(who)) for who in ("Host", "Sam", "Newcomer")},
    }
    planted |= evening.school(quiz)
    planted["cookies"]["Pupil"] = evening.login(ARABIC_NAME).session_key
    host.refresh_from_db()
    planted["reset"] = f"{user_pk_to_url_str(host)}-{default_token_generator.make_token(host)}"
    print(json.dumps(planted))
