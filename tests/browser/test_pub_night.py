"""A pub's night from one file: six rounds, 14 tables, a helper, jokers and a tie-break."""

import pytest
from playwright.sync_api import expect

from tests.support.programs import account, guest, unique
from tests.trivia import pub_quiz

from .accessibility import assert_accessible, assert_usable
from .phone import PROJECTOR
from .test_editor import choose
from .unsighted import strike

# `tests/trivia/test_rounds_stored.py` plays this night on both databases.
pytestmark = pytest.mark.once

# Worked by hand. The joker doubles the round that has a star.
#          Places  Sums  Music  Quick fire  Science  Last orders
# Owls     2*      1     1      1           0        1            8
# Bats     1       2*    ½ → 1  0           2        0            8, and nearer in the tie-break
# Paper    1       0     1½*    0           0        0            4
# Table N  0       1     0      0           0        0            1, and Table 1 a bonus of ½
TABLE = [("Bats", "8"), ("Owls", "8"), ("Paper", "4"), ("Table 1", "1.5")]
TABLE += [(f"Table {number}", "1") for number in range(2, 12)]


def test_a_clicker_runs_the_night_while_a_helper_marks(site, phone):
    account(site, username := unique("landlord"))
    host, screen, helper, owls, bats = phone(), phone(**PROJECTOR), phone(), phone(), phone()
    host.log_in(username, then="/quizzes/import")
    choose(host["#file"], "Friday.csv", pub_quiz.FILE.encode())
    host.press("Preview the file")
    host.press("Save and host")
    expect(host["#controls"]).to_be_visible()
    host["#pub-rules"].click()
    expect(host["#with-jokers"]).to_be_checked()
    code = host[".room-bar .code"].inner_text()
    screen.log_in(username, then=f"/r/{code}/screen")
    owls.join(code, "Owls")
    bats.join(code, "Bats")
    others = [guest(site, f"Table {number}").join(code) for number in range(1, 12)]
    host.press("Players")
    host.page.get_by_label("A table with no phone").fill("Paper")
    host.press("Add the table")
    expect(host["#player-list li"]).to_have_count(14)
    invitation = host.context.new_page()
    invitation.goto(host["#invite-cohost"].get_attribute("href"))
    helper.page.goto(invitation.get_by_label("The link", exact=True).input_value())
    assert_accessible(invitation)
    assert_usable(helper)
    helper.page.get_by_label("Your name").fill("Sam")
    helper.press("Be a co-host")
    host.press("Done")

    def click(*labels):
        for label in labels:
            expect(screen["#next span"]).to_have_text(label)
            strike(screen, "PageDown")

    def write(table, question, text):
        expect(table["#question-text"]).to_have_text(question)
        table["#typed, #own-pad textarea"].filter(visible=True).fill(text)
        table.press("Send answer")
        expect(table["#change-answer"]).to_be_visible()

    def tap(table, text):
        table[".choice"].filter(has_text=text).tap()
        expect(table['.choice[aria-pressed="true"]']).to_contain_text(text)
        expect(table["#verdict"]).not_to_have_text("Sending…")

    def mark(*labels, round=None, paper=None, joker=False):
        # The button moves with each new phase, and a tap just then would be ignored.
        expect(helper["#room"]).to_have_attribute("data-phase", "question" if round else "marking")
        helper["#review"].click()
        if round:
            helper["#marking-round"].select_option(label=round)
        for label in labels:
            helper.press(label)
            expect(helper.page.get_by_label(label, exact=True)).to_have_attribute(
                "aria-pressed", "true"
            )
        if joker:
            helper["#paper-scores"].get_by_label("Joker").check()
            helper.sees("Saved.")
        if paper:
            helper["#paper-scores"].get_by_label("Paper").fill(paper)
            helper.page.keyboard.press("Tab")
            helper.sees("Saved.")
        look(helper)
        helper.press("Done")

    def look(*people):
        assert_usable(*people)

    click("Start", "Next")
    owls.press("Play the joker")
    expect(screen["#jokers"]).to_contain_text("Owls")
    look(owls, screen)
    click("Begin the round")
    expect(host["#script"]).to_contain_text("Lima Not Cusco. Next: Is Chad landlocked?")
    look(host)
    write(owls, "Capital of Peru?", "Quito")
    bats["#typed"].fill("Lim")
    click("Next question")
    tap(owls, "Yes")
    bats.press("Send answer")  # What they had half typed is still there.
    tap(bats, "No")
    owls["#sheet summary"].click()
    expect(owls["#sheet strong"]).to_have_text(["Quito", "Yes"])
    look(owls)
    owls["#sheet button"].first.click()
    write(owls, "Capital of Peru?", "lima")
    click("Collect the sheets")
    mark("Right: Lim", paper="1")
    look(screen)
    for public in (screen, bats):
        assert not any(secret in public.page.content() for secret in ("Lima", "Cusco"))
    click("Read out the answers", "Next answer", "Show the scores")
    expect(screen["#headline"]).to_have_text("After round 1 of 6")
    expect(screen["#table li"]).to_have_count(14)
    look(screen, owls)

    click("Next round")
    bats.press("Play the joker")
    expect(screen["#jokers"]).to_contain_text("Bats")
    expect(owls["#joker"]).to_be_hidden()
    click("Begin the round")
    write(bats, "Seven eights?", "56")
    for table in others:
        turn = table.until(
            lambda state: (
                state["game"]["phase"] == "question" and state["game"]["round_number"] == 2
            )
        )["game"]["turn"]
        table.do("answer", turn=turn, number=56)
    click("Next question")
    write(owls, "Longest river?", "The Nile")
    write(bats, "Longest river?", "Nile")
    click("Collect the sheets", "Read out the answers", "Next answer", "Show the scores")

    click("Next round", "Begin the round")
    write(owls, "Who sang Waterloo?", "Abba")
    write(bats, "Who sang Waterloo?", "Those Swedes")
    click("Collect the sheets")
    mark("Half: Those Swedes", paper="1.5", joker=True)
    click("Read out the answers", "Show the scores", "Next round")
    expect(screen["#countdown"]).to_contain_text("14:")
    look(screen)

    click("Next", "Begin the round")
    tap(owls, "False")
    click("Reveal the answer", "Show the scores", "Next round", "Begin the round")
    write(bats, "Why is the sky blue?", "Air scatters it.")
    click("Collect the sheets", "Read out the answers", "Show the scores", "Next round")
    click("Begin the round")
    mark("Right: Air scatters it.", round="5. Science")
    mark("Right: Those Swedes", round="3. Music")
    tap(owls, "Porter")
    host["#more-controls summary"].click()
    host.press("Points and time")
    host["#sheet-players"].get_by_text("Table 1", exact=True).click()
    host["#sheet-points"].fill("0.5")
    host.press("Give")
    host.sees("gains 0.5 points")
    click("Collect the sheets", "Read out the answers", "Show the winners")

    expect(screen["#headline"]).to_have_text("A tie for first place!")
    click("Tie-break")
    for table, guess in [(owls, "100"), (bats, "85")]:
        table["#typed"].fill(guess)
        table.press("Send answer")
    expect(bats["#verdict"]).to_have_text("Nearest!")
    look(screen)
    click("Show the winners")
    expect(screen["#headline"]).to_have_text("The night goes to \u2068Bats\u2069!")
    look(screen, bats)
    helper["#more-controls summary"].click()
    helper.press("Table, last to first")
    click("Next place")
    expect(screen["#table .covered"]).to_have_count(13)
    look(screen)
    helper.press("Show the table")
    click("Show the table")
    expect(screen["#table li :is(bdi, .score)"]).to_have_text(
        [each for row in TABLE for each in row]
    )

    host.page.goto(f"/r/{code}/report")
    expect(host["#players tbody th"]).to_have_text([name for name, _total in TABLE])
