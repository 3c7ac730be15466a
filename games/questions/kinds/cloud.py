from collections import Counter
from collections.abc import Collection

from ..text import gettext_noop
from .written import Written

WORDS_SHOWN = 40


class Cloud(Written, frozen=True, tag="cloud"):
    label = gettext_noop("Word cloud")
    advice = gettext_noop("Players give a word or two. The commonest are shown largest.")
    open_to_appeal = False
    shows_every_answer = True
    longest = 30

    def commonest(self, answers: Counter[str], shown: Collection[str]) -> list[tuple[str, int]]:
        allowed = set(map(self.fold, shown))
        return [each for each in self.tally(answers) if self.fold(each[0]) in allowed][:WORDS_SHOWN]
