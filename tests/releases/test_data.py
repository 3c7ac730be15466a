"""Each release's backup is restored into a later one, and its games are played to the end.

The site is a real one and is used only as a program would, so no refactoring touches this test.
"""

import sqlite3
import zipfile
from contextlib import closing

import msgspec
import pytest
import requests

from games.quizzes import formats
from tests.conftest import ON_CLUSTER
from tests.support.programs import PATIENCE, Person

from . import HERE, RELEASES, frozen
from .breaks import losses
from .replies import gist_of_frame, gist_of_reply

pytestmark = pytest.mark.parametrize("release", RELEASES)

LATER = {"DJANGO_SETTINGS_MODULE": "tests.releases.later.settings", "TRIVIASITE_RATE_LIMITS": "off"}
# These run out by the calendar, as the manual says. All else is left as old as it is.
AS_IF_RECENT = """
UPDATE django_session SET expire_date = datetime('now', '+1 day');
UPDATE rooms_receipt SET created_at = datetime('now');
UPDATE quizzes_upload SET created_at = datetime('now');
UPDATE chat_message SET sent_at = datetime('now');
"""
AUDIT = """
from django.core.management import call_command
call_command("check_ledger")
call_command("check_statistics")
from games.quizzes.models import QuizQuestion
assert all(row.size == row.question.size for row in QuizQuestion.objects.all())
print("Migrated:", *Plaque.objects.values_list("code", flat=True))
"""


# A site that ran the release on PostgreSQL: that release's tables, with the backup's rows.
AS_IT_WAS = """
import os, shutil, sqlite3
from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from triviasite.management.backups import archive, tables

with archive.unpacked(os.environ["BACKUP"]) as backup:
    old = sqlite3.connect(backup / archive.DATABASE)
    latest = old.execute("SELECT app, MAX(name) FROM django_migrations GROUP BY app").fetchall()
    state = MigrationExecutor(connection).migrate(latest)
    with transaction.atomic():
        tables.copy_from(backup / archive.DATABASE, state.apps)
    shutil.copy(backup / archive.SECRET_KEY, settings.DATA_DIR)
    shutil.copytree(backup / archive.MEDIA, settings.MEDIA_ROOT, dirs_exist_ok=True)
"""
WAYS = ["move_to_postgresql", "upgrade"] if ON_CLUSTER else ["restore"]


@pytest.mark.parametrize("way", WAYS)
def test_a_backup_opens_whole_and_its_games_go_on(release, way, new_site, tmp_path):
    old = frozen(release, "site.json")
    site = new_site(env=LATER, start=False, migrated=way != "upgrade")
    backup = str(backup_of(release, old["backup"], tmp_path))
    if way == "upgrade":
        site.manage("shell", "-v0", "-c", AS_IT_WAS, env={"BACKUP": backup})
    else:
        site.manage(way, backup)
    site.start()
    people = {who: Person(site, tokens["access_token"]) for who, tokens in old["tokens"].items()}

    check_replies(site, old, old["replies"])
    for game in old["games"].values():
        screens = {who: person.watch(game["code"]) for who, person in people.items()}
        check_where_it_stood(screens, game)
        play_to_the_end(screens, game)
    check_replies(site, old, old["last_replies"])
    check_logins(site, old)

    migrated = site.manage("shell", "-c", AUDIT).stdout.partition("Migrated:")[2].split()
    assert set(migrated) >= {game["code"] for game in old["games"].values()}
    assert "ERROR" not in site.log


@pytest.mark.parametrize("name", ["quiz.zip", "quiz.xlsx"])
def test_an_exported_quiz_is_read_whole(release, name):
    quiz = frozen(release, "site.json")["quiz"]
    reading = formats.read((HERE / release / name).read_bytes())
    questions = quiz["questions"]
    if name == "quiz.xlsx":
        questions = [each | {"picture": None} for each in questions]
    assert losses(questions, msgspec.json.decode(msgspec.json.encode(reading.items))) == []
    assert set(reading.pictures) == {each["picture"] for each in questions} - {None}
    assert (reading.title, reading.shuffle) == (quiz["title"], quiz["shuffle"])


def backup_of(release, backup, folder, changes=AS_IF_RECENT):
    with closing(sqlite3.connect(folder / "old.sqlite3")) as database:
        database.executescript((HERE / release / "site.sql").read_text("utf-8") + changes)
    with zipfile.ZipFile(folder / "old.backup", "w") as zip_:
        zip_.comment = backup["comment"].encode()
        zip_.write(folder / "old.sqlite3", backup["database"])
        for name, content in backup["files"].items():
            zip_.writestr(name, content)
        for name, content in backup.get("media", {}).items():
            zip_.writestr(name, bytes.fromhex(content))
    return folder / "old.backup"


def check_replies(site, old, replies):
    def get(who, path):
        if who == "browser":
            options = {"cookies": old["cookies"], "allow_redirects": False, "timeout": PATIENCE}
            return requests.get(site.url + path, **options)
        return Person(site, old["tokens"][who]["access_token"]).get(path)

    now = {who: {path: gist_of_reply(get(who, path)) for path in replies[who]} for who in replies}
    assert losses(replies, now) == []


def check_where_it_stood(screens, game):
    for who, frame in game["resend"]:
        assert screens[who].send(**frame)["type"] == "ack", frame
        assert screens[who].refused("leave", id=frame["id"]) == "id_reused"
    ann = screens["Ann"]
    assert 0 < ann.game["deadline"] - ann.state["now"] <= 600_000
    assert losses(game["frames"], frames_of(screens)) == []

    def chat():
        return [frame for frame in ann.frames if frame["type"] == "chat"]

    if len(chat()) < len(game["chat"]):
        ann.read(lambda frame: len(chat()) == len(game["chat"]))
    said = [{key: each[key] for key in each if key != "at"} for each in game["chat"]]
    assert losses(said, chat()) == []


def play_to_the_end(screens, game):
    acknowledged = {"version": 0, "turn": screens["Ann"].game["turn"]}
    for who, frame in game["ending"]:
        reply = screens[who].send(**frame | {"turn": acknowledged["turn"]})
        assert reply["type"] == "ack", (frame, reply)
        state = screens[who].until(lambda state, ack=reply: state["version"] >= ack["version"])
        acknowledged = {"version": state["version"], "turn": state["game"]["turn"]}
    for screen in screens.values():
        screen.until(lambda state: state["version"] >= acknowledged["version"])
    assert losses(game["last_frames"], frames_of(screens)) == []


def frames_of(screens):
    return {who: gist_of_frame(screen.state) for who, screen in screens.items()}


def check_logins(site, old):
    """Last, because a later Django hashes a password anew, which ends the user's other logins."""
    stranger = Person(site)
    for tokens in old["tokens"].values():
        body = {"refresh_token": tokens["refresh_token"]}
        assert stranger.post("/_allauth/app/v1/tokens/refresh", body).status_code == 200
    for username, password in old["passwords"].items():
        body = {"username": username, "password": password}
        assert stranger.post("/_allauth/app/v1/auth/login", body).status_code == 200
