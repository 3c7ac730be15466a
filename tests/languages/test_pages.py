"""Which language a request gets, and what never depends on it."""

import re

import pytest
from django.utils import translation

from games.quizzes import formats
from tests.accounts.support import register

pytestmark = [pytest.mark.django_db, pytest.mark.once]

SPANISH = {"Accept-Language": "es-MX,es;q=0.9,en;q=0.5"}


def language_of(page):
    return re.search(r'<html lang="([\w-]+)"', page.text)[1]


@pytest.mark.parametrize(
    ("accepted", "language"), [("", "en"), ("es-AR", "es"), ("it,fr;q=0.5", "fr"), ("it;;", "en")]
)
def test_the_browser_chooses(client, accepted, language):
    page = client.get("/", headers={"Accept-Language": accepted})
    assert language_of(page) == language
    assert ("Traducido por IA" in page.text) == (language == "es")


@pytest.mark.parametrize("path", ["/", "/accounts/login/?next=/stats/", "/nowhere"])
def test_the_switch_overrides_the_browser_and_returns_to_its_page(client, path):
    page = client.get(path, headers=SPANISH)
    switch = re.search(r'<form class="language".*?action="(.*?)".*?</form>', page.text, re.DOTALL)
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', switch[0]))
    assert 'value="en"' in switch[0]
    assert client.post(switch[1], fields | {"language": "en"}).url == path
    assert language_of(client.get(path, headers=SPANISH)) == "en"


def test_admin_is_translated_and_has_the_switch(client):
    client.force_login(register("Root", is_staff=True, is_superuser=True))
    page = client.get("/admin/rooms/room/", headers=SPANISH)
    assert ">Salas<" in page.text
    assert 'name="language" value="en"' in page.text


def test_a_catalog_takes_its_language_from_its_address_and_is_kept(client):
    address = re.search(r'src="(/es/words-\w+\.js)"', client.get("/", headers=SPANISH).text)[1]
    client.cookies["django_language"] = "en"
    catalog = client.get(address)
    assert '"Your turn": "Tu turno"' in catalog.text
    assert '"THOUSAND_SEPARATOR": "\\u00a0"' in catalog.text
    assert "immutable" in catalog["Cache-Control"]
    assert "Tu turno" not in client.get(address.replace("/es/", "/en/"), headers=SPANISH).text


def test_an_error_keeps_its_code(client):
    spanish, plain = (client.get("/api/v1/rooms/ZZZZZZ", headers=h).json() for h in (SPANISH, {}))
    assert spanish == {"code": "no_such_room", "message": "Ninguna sala tiene ese código."}
    assert plain == {"code": "no_such_room", "message": "No room has that code."}


def test_mail_is_in_the_language_of_whoever_asked(client, settings, mailoutbox):
    settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://quiz.example"
    client.post("/accounts/password/reset/", {"email": register("Ada").email}, headers=SPANISH)
    [mail] = mailoutbox
    assert "contraseña" in mail.subject
    assert "password" not in re.sub(r"http\S+", "", mail.body)


def test_a_file_becomes_the_same_questions_in_any_language():
    def imported(language):
        with translation.override(language):
            return formats.read(b"The sun is a star. {T}").items

    assert imported("es") == imported("en") != []


def test_djangos_and_allauths_refusals_are_in_our_voice(client):
    def refusal(path, **fields):
        return client.post(path, fields, headers=SPANISH).text

    assert "Revisa tu usuario" in refusal("/accounts/login/", login="nobody", password="wrong")
    assert "Escribe una dirección" in refusal("/accounts/signup/", email="a@b")
    assert "llevas 400" in refusal("/accounts/signup/", email=f"{'a' * 388}@example.com")
