from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import invitations
from accounts.invitations import in_two_weeks
from accounts.models import Invitation, User

from .support import PASSWORD, headless, register

pytestmark = pytest.mark.django_db


def by_page(name, query=""):
    form = {"username": name, "email": f"{name}@example.com", "password1": PASSWORD}
    return Client().post(f"/accounts/signup/{query}", form).status_code == 302


def by_api(name, query=""):
    body = {"username": name, "email": f"{name}@example.com", "password": PASSWORD}
    return headless(f"auth/signup{query}", body).status_code == 200


@pytest.mark.parametrize("registers", [by_page, by_api])
def test_an_invitation_lets_in_as_many_as_it_says_until_it_expires(settings, registers):
    settings.REGISTRATION = "invited"
    two = Invitation.objects.create(places=2, expires_at=in_two_weeks())
    old = Invitation.objects.create(expires_at=timezone.now() - timedelta(seconds=1))
    for query in ("", "?invitation=", "?invitation=%00", f"?invitation={old.key}"):
        assert not registers("Eve", query)
    names = ["Ann", "Ann", "Bob", "Cy"]
    assert [registers(each, f"?invitation={two.key}") for each in names] == [1, 0, 1, 0]
    assert not User.objects.filter(is_staff=True)


@pytest.mark.parametrize("registers", [by_page, by_api])
def test_a_closed_site_takes_no_invitation_and_offers_no_link(settings, registers, client):
    settings.REGISTRATION = "closed"
    assert not registers(
        "Eve", f"?invitation={Invitation.objects.create(expires_at=in_two_weeks()).key}"
    )
    for page in ("/", "/accounts/login/", "/accounts/signup/", "/chips/"):
        assert 'href="/accounts/signup/' not in client.get(page).text


def test_staff_make_an_invitation_and_are_shown_its_link(settings, admin_client):
    settings.REGISTRATION = "invited"
    form = {"note": "Maths", "places": 1, "expires_at_0": "2100-01-01", "expires_at_1": "00:00"}
    page = admin_client.post("/admin/accounts/invitation/add/", form, follow=True)
    assert f"http://testserver{Invitation.objects.get().path}" in page.text


def test_the_first_staff_link_works_once_even_on_a_closed_site(settings):
    settings.REGISTRATION, settings.PASSWORDS = "closed", False
    invitation = invitations.for_first_staff()
    assert invitations.for_first_staff() == invitation
    assert by_page("Head", f"?invitation={invitation.key}")
    assert User.objects.get().is_superuser
    User.objects.update(is_staff=False)
    assert not by_page("Eve", f"?invitation={invitation.key}")


def test_the_first_staff_link_makes_no_staff_once_there_is_any():
    invitation = invitations.for_first_staff()
    register("Head", is_staff=True)
    assert by_page("Eve", f"?invitation={invitation.key}")
    assert not User.objects.get(username="Eve").is_staff
    assert invitations.for_first_staff() is None
