import json
import tracemalloc

import pytest

from accounts import rate_limits
from games.questions import Item
from tests.trivia.quizzes import create_quiz

from .support import browser_of, register

pytestmark = pytest.mark.django_db
DOWNLOAD = "/accounts/data/download/"


def test_the_download_is_never_whole_in_memory(monkeypatch):
    monkeypatch.setattr("accounts.personal_data.ROWS_AT_ONCE", 20)
    ada = register()
    long = Item(text="x" * 2_000, explanation="y" * 2_000, choices=("a", "b"), correct=(0,))
    create_quiz(ada, "Long", [long] * 1_000)
    browser = browser_of(ada)
    whole = browser.get(DOWNLOAD).getvalue()
    assert whole.decode() == json.dumps(json.loads(whole), indent=2)
    tracemalloc.start()
    try:
        assert sum(map(len, browser.get(DOWNLOAD).streaming_content)) == len(whole)
        assert tracemalloc.get_traced_memory()[1] < len(whole) / 2
    finally:
        tracemalloc.stop()


def test_each_user_has_a_few_downloads_at_a_time(settings):
    settings.RATE_LIMITS = True
    rate_limits.reset()
    ada = browser_of(register())
    assert [ada.get(DOWNLOAD).status_code for _ in range(5)] == [200] * 5
    refusal = ada.get(DOWNLOAD)
    assert (refusal.status_code, "Retry-After" in refusal) == (429, True)
    assert "5 times in 10 minutes" in refusal.text
    assert browser_of(register("Bob")).get(DOWNLOAD).status_code == 200
