from typing import get_args

from pokerkit import Label

from games.poker.rules.cards import HandKind


def test_the_names_of_hands_that_are_stored_and_sent_are_still_those_of_pokerkit():
    assert {label.name.lower() for label in Label} == set(get_args(HandKind))
