"""The corners of `repeated_forms`. Each form is tried in `tests/sockets/test_repeated_forms.py`."""

from django.http import HttpResponseRedirect

from triviasite import repeated_forms


def test_a_repeat_does_not_wait_for_ever(rf, monkeypatch):
    monkeypatch.setattr(repeated_forms, "PATIENCE_SECONDS", 0)
    rf.cookies["csrftoken"] = "a" * 32
    form, repeats = {"csrfmiddlewaretoken": "b" * 64}, []

    def slow_view(request):
        repeats.append(middleware(rf.post("/slow", form)))
        return HttpResponseRedirect("/done")

    middleware = repeated_forms.RepeatedFormMiddleware(slow_view)
    assert middleware(rf.post("/slow", form)).url == "/done"
    assert [(each.status_code, "Still working" in each.text) for each in repeats] == [(409, True)]
    assert middleware(rf.post("/slow", form)).url == "/done"


def test_a_form_sent_to_the_api_is_left_for_the_api_to_refuse(client, db):
    client.cookies["csrftoken"] = "a" * 32
    assert client.post("/_allauth/app/v1/auth/login", {"username": "Ada"}).status_code == 400
