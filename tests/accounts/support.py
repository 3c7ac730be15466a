import json

from django.contrib.auth import get_user
from django.test import Client

from accounts import logins, personal_data
from accounts.models import User

PASSWORD = "plum kettle drum"


def register(username="Ada", **fields):
    return User.objects.create_user(username, f"{username.lower()}@example.com", PASSWORD, **fields)


def data_of(user):
    return json.loads("".join(personal_data.as_json(user)))


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def login_of(client):
    return logins.from_session_key(client.session.session_key)


def user_of(client):
    return get_user(client)


def log_in(client, login="Ada", password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": login, "password": password}, **options)


def sign_up(client, username="Ada", **fields):
    form = {"username": username, "email": "new@example.com", "password1": PASSWORD} | fields
    return client.post("/accounts/signup/", form)


def bearer(tokens):
    return {"Authorization": f"Bearer {tokens['access_token']}"} if tokens else {}


def post_json(path, body, tokens=None, **options):
    return Client().post(path, body, "application/json", headers=bearer(tokens), **options)


def headless(route, body, tokens=None):
    return post_json(f"/_allauth/app/v1/{route}", body, tokens)


def tokens_of(username="Ada"):
    return headless("auth/login", {"username": username, "password": PASSWORD}).json()["meta"]


def guest_tokens(name="Sam"):
    return post_json("/api/v1/guests", {"name": name}).json()


def me(tokens):
    return Client().get("/api/v1/me", headers=bearer(tokens))
