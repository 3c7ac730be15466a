"""A game caught in mid-question, with all that should survive a change of home."""

import requests

from tests.quizzes.own.support import sound
from tests.support.programs import PASSWORD, Person, account, guest
from tests.trivia.quizzes import TUNE, plant


class Party:
    def __init__(self, site):
        self.host, self.ada, self.bob = (
            account(site, "Host"),
            guest(site, "Ada"),
            guest(site, "Bob"),
        )
        self.code = self.host.open_room(questions=3, seconds=120)
        ada, _ = self.ada.join(self.code), self.bob.join(self.code)
        self.host.watch(self.code).do("start")
        self.answer = ada.answer()["you"]["answer"]
        self.question = ada.game["question"]
        self.cookies = _log_in(site, "Host")
        [quiz] = plant(site, "Host", [TUNE])
        self.disco = self.host.open_room(preset="hosted", quiz=quiz)
        (disco := self.host.watch(self.disco)).do("start")
        self.clip = disco.game["question"]["clip"]["id"]

    def carries_on(self, site):
        for person in (self.host, self.ada, self.bob):
            person.site = site
        ada = self.ada.watch(self.code)
        assert (ada.game["question"], ada.you["answer"]) == (self.question, self.answer)
        self.bob.watch(self.code).answer(right=False)
        assert ada.reach("reveal")["you"]["score"] > 0
        assert guest(site, "Late").join(self.code).you["name"] == "Late"
        assert self.ada.get(f"/api/v1/rooms/{self.disco}/clips/{self.clip}").content == sound(3)
        me = requests.get(f"{site.url}/api/v1/me", cookies=self.cookies, timeout=20)
        assert me.json()["name"] == "Host"
        login = {"username": "Host", "password": PASSWORD}
        assert Person(site).post("/_allauth/app/v1/auth/login", login).status_code == 200


def _log_in(site, username):
    with requests.Session() as browser:
        url = f"{site.url}/accounts/login/"
        token = browser.get(url).cookies["csrftoken"]
        browser.post(url, {"login": username, "password": PASSWORD, "csrfmiddlewaretoken": token})
        return {"sessionid": browser.cookies["sessionid"]}
