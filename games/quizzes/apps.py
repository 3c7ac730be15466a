from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate
from django.utils.translation import gettext_lazy as _

from accounts.signals import account_deleted, data_requested
from games.worker import jobs


class QuizzesConfig(AppConfig):
    name = "games.quizzes"
    verbose_name = _("Questions and quizzes")

    def ready(self) -> None:
        from . import clips, dealing, retention, starters
        from .opentdb.fetcher import Fetcher

        post_migrate.connect(starters.load, sender=self)
        post_delete.connect(dealing.discard_leftovers, sender=self.get_model("Quiz"))
        post_delete.connect(clips.delete_file, sender=self.get_model("ClipFile"))
        jobs.register(Fetcher().step, every=0.5)
        jobs.register(retention.sweep, every=3600)
        data_requested.connect(retention.describe_quizzes)
        account_deleted.connect(retention.forget_quizzes)
