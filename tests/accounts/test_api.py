import pytest
from django.test import Client

from accounts.admin import ban

from .support import bearer, browser_of, guest_tokens, me, post_json, tokens_of

pytestmark = pytest.mark.django_db


def refusal(response):
    assert response.json().keys() == {"code", "message"}
    return response.status_code, response.json()["code"]


def test_a_name_buys_tokens_and_no_cookie():
    response = post_json("/api/v1/guests", {"name": " Sam "})
    assert (response.status_code, response.cookies) == (201, {})
    assert response.json().keys() == {"access_token", "refresh_token"}
    assert me(response.json()).json() == {"name": "Sam", "guest": True, "balance": None}


def test_the_cookie_identifies_a_browser(ada):
    assert browser_of(ada).get("/api/v1/me").json()["name"] == "Ada"


def test_the_cookie_needs_csrf_and_a_token_does_not(ada):
    client = Client(enforce_csrf_checks=True)
    assert refusal(client.post("/api/example/required")) == (401, "unauthorized")
    client.force_login(ada)
    assert refusal(client.post("/api/example/required")) == (403, "csrf_failed")
    assert client.post("/api/example/required", headers=bearer(guest_tokens())).json() == "Sam"
    csrf = {"X-CSRFToken": client.get("/page").cookies["csrftoken"].value}
    assert client.post("/api/example/required", headers=csrf).json() == "Ada"


def test_an_optional_login_lets_anyone_in_but_a_bad_token(client, ada):
    def ask(client, **headers):
        return client.get("/api/example/optional", headers=headers)

    assert ask(client).json() is None
    assert ask(client, **bearer(tokens_of())).json() == "Ada"
    assert refusal(ask(client, Authorization="nonsense")) == (401, "unauthorized")
    assert refusal(ask(browser_of(ada), Authorization="Bearer nonsense")) == (401, "unauthorized")


def test_a_banned_caller_is_told_so(ada):
    tokens, client = tokens_of(), browser_of(ada)
    ban(ada)
    assert refusal(me(tokens)) == refusal(client.get("/api/v1/me")) == (403, "banned")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        *[(body, (400, "invalid")) for body in ["", "{", "[]", "{}", '{"name": 7}', b"\xff"]],
        ('{"name": "\\u0000"}', (400, "invalid")),
        ('{"name": "\\ud800"}', (400, "invalid")),
        ('{"name": "ada"}', (409, "name_taken")),
        pytest.param("[" * 100_000, (400, "invalid"), id="deep"),
        pytest.param(" " * 2**21, (413, "too_large"), id="huge"),
    ],
)
def test_a_bad_body_is_refused_in_the_common_shape(ada, body, expected):
    assert refusal(post_json("/api/v1/guests", body)) == expected


def test_a_bad_path_method_or_permission_is_refused_in_the_common_shape(client):
    assert refusal(client.get("/api/v1/nowhere")) == (404, "not_found")
    assert refusal(client.get("/api/v1/guests")) == (405, "method_not_allowed")
    assert refusal(client.get("/api/example/denied")) == (403, "forbidden")


def test_a_fault_of_the_sites_has_the_common_shape_and_is_logged_once(caplog):
    response = Client(raise_request_exception=False).get("/api/example/faulty")
    assert refusal(response) == (500, "server_error")
    assert [record.exc_info[0] for record in caplog.records] == [RuntimeError]


def test_openapi_describes_the_routes(client):
    assert client.get("/api/v1/openapi.json").json()["paths"].keys() >= {"/api/v1/guests"}
    assert client.get("/api/example/openapi.json").status_code == 200
