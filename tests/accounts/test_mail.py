import os
import re
import subprocess
import sys
from smtplib import SMTPException

import pytest
from django.core.mail import EmailMessage

from .support import headless, log_in

pytestmark = pytest.mark.django_db

ADDRESS = {"email": "ada@example.com"}
NEW = "quite another thing"


def read_settings(*names, **environment):
    script = f"from triviasite.settings import *; print({', '.join(names)})"
    command = [sys.executable, "-c", script]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_without_mail_a_reset_says_to_ask_the_staff(client, ada, mailoutbox):
    page = client.post("/accounts/password/reset/", ADDRESS)
    reply = headless("auth/password/request", ADDRESS)
    assert (page.status_code, reply.status_code, mailoutbox) == (200, 409, [])
    assert "staff to set a new password" in page.text
    assert reply.json()["errors"][0]["code"] == "mail_unavailable"


def test_a_mailed_link_resets_the_password_and_ignores_the_host_header(client, ada, mail):
    client.post("/accounts/password/reset/", ADDRESS, headers={"Host": "elsewhere.example"})
    [message] = mail
    assert "elsewhere" not in message.message().as_string()
    link = re.search(r"https://quiz\.example(/\S+)", message.body)[1]
    form = client.get(link).url
    assert 'name="password1"' in client.get(form).text
    assert "New password again" in client.get(form).text
    client.post(form, {"password1": NEW, "password2": NEW})
    assert log_in(client, password=NEW).status_code == 302


def test_a_program_resets_with_the_key_from_the_link(client, ada, mail):
    headless("auth/password/request", ADDRESS)
    key = re.search(r"/key/(\S+)/", mail[0].body)[1]
    headless("auth/password/reset", {"key": key, "password": NEW})
    assert log_in(client, password=NEW).status_code == 302


def test_an_unknown_address_gets_no_mail_and_the_same_page(client, mail):
    assert client.post("/accounts/password/reset/", ADDRESS).url.endswith("/done/")
    assert mail == []


def test_a_failing_mail_server_is_logged(client, ada, mail, monkeypatch, caplog):
    def fail(message):
        raise SMTPException("out of stamps")

    monkeypatch.setattr(EmailMessage, "send", fail)
    assert client.post("/accounts/password/reset/", ADDRESS).status_code == 302
    assert "out of stamps" in caplog.text


def test_mail_is_configured_by_url_and_needs_the_public_address():
    mail = {"TRIVIASITE_EMAIL_URL": "smtp+tls://user:secret@mail.example:587"}
    assert "needs TRIVIASITE_PUBLIC_URL" in read_settings(**mail).stderr
    names = "EMAIL_HOST", "EMAIL_USE_TLS", "DEFAULT_FROM_EMAIL"
    read = read_settings(*names, **mail, TRIVIASITE_PUBLIC_URL="https://quiz.example")
    assert read.stdout.split() == ["mail.example", "True", "triviasite@quiz.example"]


def test_guests_and_rate_limits_are_switched_off_by_the_word_off():
    switches = {"TRIVIASITE_GUESTS": "off", "TRIVIASITE_RATE_LIMITS": "off"}
    assert read_settings("GUESTS", "ACCOUNT_RATE_LIMITS", **switches).stdout == "False False\n"
