import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.site import CHECKOUT
from triviasite.settings import environment

pytestmark = pytest.mark.once


@pytest.fixture
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "DATA_DIR", tmp_path)
    return tmp_path


def read_setting(name, **env):
    command = [sys.executable, "-c", f"from triviasite import settings; print(settings.{name})"]
    return subprocess.run(
        command, cwd=CHECKOUT, env=os.environ | env, capture_output=True, text=True
    )


def test_the_secret_key_is_kept_between_starts_and_only_its_owner_can_read_it(tmp_path):
    first = read_setting("SECRET_KEY", TRIVIASITE_DATA_DIR=str(tmp_path)).stdout
    second = read_setting("SECRET_KEY", TRIVIASITE_DATA_DIR=str(tmp_path)).stdout

    assert len(first.strip()) == 50
    assert first == second
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_racing_starts_agree_on_one_key_and_leave_no_drafts(data_dir):
    with ThreadPoolExecutor(16) as pool:
        keys = set(pool.map(lambda _: environment.kept_secret_key(), range(16)))

    assert keys == {(data_dir / "secret_key").read_text()}
    assert os.listdir(data_dir) == ["secret_key"]


def test_an_emptied_key_file_is_reported(data_dir):
    (data_dir / "secret_key").touch()

    with pytest.raises(SystemExit, match="is empty"):
        environment.kept_secret_key()


def test_a_data_folder_that_cannot_be_written_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()

    result = read_setting("DATA_DIR", TRIVIASITE_DATA_DIR=str(tmp_path / "file" / "data"))

    assert result.returncode == 1
    assert result.stderr.startswith("Cannot write to the data folder")


@pytest.mark.parametrize(
    "url", ["quiz.test", "ftp://quiz.test", "https://quiz.test/play", "http://quiz.test:99999"]
)
def test_a_malformed_public_url_is_a_clear_error(url):
    result = read_setting("PUBLIC_URL", TRIVIASITE_PUBLIC_URL=url)

    assert result.returncode == 1
    assert result.stderr.startswith("TRIVIASITE_PUBLIC_URL must look like")


@pytest.mark.parametrize(
    ("url", "origin"),
    [("HTTPS://Quiz.test:443/", "https://quiz.test"), ("http://[::1]:8080", "http://[::1]:8080")],
)
def test_the_public_url_is_spelled_as_a_browser_spells_its_origin(url, origin):
    assert read_setting("PUBLIC_URL", TRIVIASITE_PUBLIC_URL=url).stdout == f"{origin}\n"


@pytest.mark.parametrize(
    ("kind", "default", "text", "value"),
    [
        ("bool", True, "", True),
        ("bool", False, " ", False),
        ("bool", True, " OFF ", False),
        ("bool", True, "0", False),
        ("bool", False, "on", True),
        ("int", 20, "", 20),
        ("int", 20, " 0 ", 0),
        ("str", "https://opentdb.com", "", ""),
        ("str", "", "$ecret", "$ecret"),
    ],
)
def test_a_variable_is_read_as_it_was_meant(monkeypatch, kind, default, text, value):
    read = getattr(environment.env, kind)
    assert read("TRIVIASITE_EXAMPLE", default) == default
    monkeypatch.setenv("TRIVIASITE_EXAMPLE", text)
    assert read("TRIVIASITE_EXAMPLE", default) == value


@pytest.mark.parametrize(
    ("kind", "text"), [("bool", "enabled"), *(("int", text) for text in ("ten", "1,000", "-1"))]
)
def test_an_unrecognised_value_is_a_clear_error(monkeypatch, kind, text):
    monkeypatch.setenv("TRIVIASITE_EXAMPLE", text)
    with pytest.raises(SystemExit, match=f"^TRIVIASITE_EXAMPLE must be .*, not '{text}'.$"):
        getattr(environment.env, kind)("TRIVIASITE_EXAMPLE", 1)


@pytest.mark.parametrize(
    ("read", "url", "advice"),
    [
        ("email_url", "smtp+tls://ada:hunter/two@mail.test:587", "%2F"),
        ("email_url", "smtp+tls://ada:123/hunter@mail.test:587", "%2F"),
        ("email_url", "smtp+tls://ada:123#hunter@mail.test:587", "%23"),
        ("email_url", "smtp+tls://ada:[hunter@mail.test:587", "%5B"),
        ("email_url", "hunter:two@mail.test", "must look like smtp+tls://"),
        ("email_url", "smtps://ada:hunter@mail.test:465", "smtp+ssl://"),
        ("db", "postgresql://ada:hunter/two@db.test/quiz", "%2F"),
        ("redis_url", "redis://:hunter/two@redis.test:6379/0", "%2F"),
        ("redis_url", "redis://:hunter?two@redis.test:6379/0", "%3F"),
    ],
)
def test_a_wrong_url_is_refused_without_its_password(monkeypatch, read, url, advice):
    monkeypatch.setenv("TRIVIASITE_EXAMPLE", url)
    with pytest.raises(SystemExit, match=r"^TRIVIASITE_EXAMPLE must ") as refusal:
        getattr(environment.env, read)("TRIVIASITE_EXAMPLE")
    assert advice in str(refusal.value)
    assert "hunter" not in str(refusal.value)


def test_a_mail_url_takes_implicit_tls_and_an_escaped_password(monkeypatch):
    monkeypatch.setenv("TRIVIASITE_EXAMPLE", "smtp+ssl://ada@quiz.test:a%2Fb+$c@mail.test:465")
    mail = environment.env.email_url("TRIVIASITE_EXAMPLE")
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("ada@quiz.test", "a/b+$c")
    assert (mail["EMAIL_HOST"], mail["EMAIL_USE_SSL"]) == ("mail.test", True)


def test_too_few_database_connections_are_a_clear_error():
    result = read_setting("DATABASES", TRIVIASITE_DATABASE_CONNECTIONS="4")

    assert result.returncode == 1
    assert result.stderr == "TRIVIASITE_DATABASE_CONNECTIONS must be 5 or more, not 4.\n"
