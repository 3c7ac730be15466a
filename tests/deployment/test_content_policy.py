import pytest

pytestmark = [pytest.mark.once, pytest.mark.django_db]


def connect_src(response):
    directives = map(str.split, response["Content-Security-Policy"].split(";"))
    return {name: set(sources) for name, *sources in directives}["connect-src"]


@pytest.mark.parametrize(
    ("host", "secure", "sockets"),
    [
        ("192.168.1.5:8000", False, {"ws://192.168.1.5:8000", "wss://192.168.1.5:8000"}),
        ("quiz.example", True, {"wss://quiz.example"}),
        ("[::1]:8000", False, set()),
        ("not a; name", False, set()),
    ],
)
def test_the_policy_names_the_sites_own_sockets_and_no_others(client, host, secure, sockets):
    client.get("/", headers={"Host": "earlier.example"})
    response = client.get("/", headers={"Host": host}, secure=secure)
    assert connect_src(response) == {"'self'", *sockets}
