from django.apps import AppConfig

from games import contract


class TriviaConfig(AppConfig):
    name = "games.trivia"

    def ready(self) -> None:
        from accounts.signals import account_deleted, data_requested
        from games.quizzes.signals import question_changed, quiz_changed
        from games.worker import jobs

        from . import extra_time
        from .game import TRIVIA
        from .services import refresh_lobbies, revise_running_rounds

        contract.register(TRIVIA)
        question_changed.connect(revise_running_rounds)
        quiz_changed.connect(refresh_lobbies)
        data_requested.connect(extra_time.export)
        account_deleted.connect(extra_time.forget)
        jobs.register(extra_time.forget_closed_rooms, every=600)
