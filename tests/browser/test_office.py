"""A new site behind single sign-on, from its first start."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.programs import PASSWORD
from tests.support.provider import provider

from .accessibility import assert_accessible, assert_reflows


@pytest.mark.once
def test_from_the_first_start_to_a_seat_by_qr_code_and_a_kick(new_site, open_browser):
    def browser():
        phone = open_browser(site.url)
        # The provider's page asks a CDN for its styles.
        phone.context.route(re.compile("^https:"), lambda route: route.fulfill(body=""))
        phone.expected_errors += ["a status of 40", "a status of 503", "integrity"]
        return phone

    with provider() as office:
        variables = {"OIDC_URL": office.url, "OIDC_CLIENT_ID": "quiz", "OIDC_CLIENT_SECRET": "s"}
        variables |= {"OIDC_NAME": "Acme", "OIDC_DOMAINS": "school.example", "NAME": "Acme Quiz"}
        variables |= {"GUESTS": "off", "PASSWORDS": "off", "REGISTRATION": "closed"}
        site = new_site(env={f"TRIVIASITE_{name}": value for name, value in variables.items()})
        boss = browser()
        boss.page.goto(re.search(r"/accounts/signup/\S+", site.log)[0])
        for label, text in {
            "Username": "Boss",
            "Email": "b@x.example",
            "Password": PASSWORD,
        }.items():
            boss.page.get_by_label(label).fill(text)
        boss.press("Register")
        boss.sees("Moves are being saved.")
        code = boss.host()

        anas = [browser(), browser()]
        for number, ana in enumerate(anas):
            ana.page.goto(f"/r/{code}")
            ana["[name=sub]"].first.fill(office.knows(f"ana{number}", name="Ana García"))
            ana.press("Authorize")
            expect(ana["#me"]).to_contain_text("Ana García 2" if number else "Ana García")

    late = browser()
    late.page.goto(f"/r/{code}")
    late.sees("Acme is not answering")
    assert_accessible(late.page)
    late.page.goto("/accounts/login/")
    assert_accessible(late.page)
    assert_reflows(late.page)

    boss.page.goto("/admin/")
    boss["#open-rooms"].get_by_role("link", name="3 players").click()
    boss.press("Kick: Ana García 2")
    anas[1].sees("You are out of this room")

    anas[0][".whoami .opener"].click()
    anas[0].press("Log out")
    anas[0].sees("Log in with Acme")
