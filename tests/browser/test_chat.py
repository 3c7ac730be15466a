"""Chat in Chromium."""

import re

from playwright.sync_api import expect

from tests.support.programs import unique

from .accessibility import assert_accessible, assert_usable
from .unsighted import Ear, shows_focus, strike, tab_to

MARKUP = "<img src=x onerror=a()>"


def say(phone, text):
    phone["#chat-text"].fill(text)
    phone["#chat-text"].press("Enter")


def shows(phone, *texts):
    expect(phone[".chat-message p"]).to_have_text(list(texts))


def act_on(phone, text, action):
    phone[".chat-message"].filter(has_text=text).locator(".who").click()
    phone.press(action)


def test_three_players_chat_whisper_and_moderate_while_they_play(phone):
    ann, bob, cat = phone(), phone(), phone()
    code = ann.host(name="Ann")
    bob.join(code, "Bob")
    cat.join(code, MARKUP)
    ann.press("Start")
    bob.reach_question(1)
    bob[".choice"].first.focus()

    ear = Ear(bob)
    say(cat, MARKUP)
    shows(bob, MARKUP)
    expect(bob[".chat-message bdi"]).to_have_text(MARKUP)
    expect(bob["#chat-unread b"]).to_have_text("1")
    expect(bob[".choice"].first).to_be_focused()
    tiles = bob["#choices"].bounding_box()
    assert bob["#chat"].bounding_box()["y"] >= tiles["y"] + tiles["height"]
    assert bob.page.evaluate("() => [scrollY, document.documentElement.scrollWidth]") == [0, 360]
    bob["#chat-badge"].click()
    expect(bob["#chat-unread"]).to_be_hidden()
    expect(bob["#chat-text"]).not_to_be_focused()

    bob.press("To everyone")
    expect(bob["#chat-choices button"]).to_have_count(3)
    assert_accessible(bob.page)
    bob["#chat-choices"].get_by_role("button", name=MARKUP).click()
    bob.page.keyboard.type("1 or 2?\n")
    cat.sees("privately to you")
    expect(bob[".choice[aria-pressed=true]"]).to_have_count(0)
    say(ann, "x" * 501)
    ann.sees("at most 500 characters")
    expect(ann["#chat-text"]).to_have_value("x" * 501)
    say(ann, "play nicely")
    expect(ann["#chat-text"]).to_have_value("")
    shows(ann, MARKUP, "play nicely")
    ear.hears("Ann: play nicely")
    bob[".chat-message"].last.evaluate("(row) => row.classList.add('stale')")
    bob.page.evaluate("dispatchEvent(new Event('online'))")  # It reconnects, and gets all again.
    expect(bob[".stale"]).to_have_count(0)
    shows(bob, MARKUP, "1 or 2?", "play nicely")
    assert [ear.heard.count(each) for each in (MARKUP, "1 or 2?", "play nicely")] == [0, 0, 1]
    cat.page.reload()
    shows(cat, MARKUP, "1 or 2?", "play nicely")

    act_on(cat, "1 or 2?", "Report")
    cat.sees("Reported")
    act_on(cat, "1 or 2?", "Block")
    shows(cat, MARKUP, "play nicely")
    act_on(ann, MARKUP, "Mute")
    cat.sees("You have been muted")
    assert_usable(cat)
    ann["#chat-text"].focus()
    tab_to(ann, ".chat-message:last-child .who", "Shift+Tab")
    strike(ann, "ArrowUp", "Enter")
    tab_to(ann, "[value=remove_message]")
    assert_usable(ann)
    strike(ann, "Enter")
    shows(bob, "1 or 2?", "play nicely")
    shows_focus(ann, "#chat-heading")
    ann["#chat-settings summary"].click()
    assert_accessible(ann.page)
    ann.press("Unmute")
    expect(cat["#chat-text"]).to_be_visible()

    ann.page.get_by_label("Allow private messages").uncheck()
    expect(cat["#chat-to"]).to_be_hidden()
    say(bob, "still meant for one")
    bob.sees("Private messages are switched off")
    ann.page.get_by_label("Allow chat").uncheck()
    expect(bob["#chat"]).to_be_hidden()


def test_a_class_starts_without_chat_and_can_be_given_nicknames(phone):
    teacher, pupil = phone(), phone()
    code = teacher.host("Hosted quiz", name="Ms Lee")
    teacher.sees("Chat is switched off.")
    teacher["#chat-settings summary"].click()
    teacher.page.get_by_label("Give new players nicknames").check()
    teacher.page.get_by_label("Allow chat").check()
    expect(teacher["#chat-text"]).to_be_visible()

    pupil.type_code(code)
    pupil.sees("the site gives you a nickname")
    assert_accessible(pupil.page)
    pupil.give_name()
    expect(pupil["#my-name"]).to_have_text(re.compile(r"^\w+ \w+$"))
    say(pupil, "hello")
    expect(teacher[".chat-message bdi"]).to_have_text(pupil["#my-name"].inner_text())
    act_on(teacher, "hello", "Kick")
    pupil.sees("The host removed you")


def test_the_front_page_shows_who_is_online_and_their_chat(phone):
    ann, bob, username = phone(), phone(), unique("ann")
    ann.page.goto("/")
    ann.sees("log in to see who is here")
    ann.register(username)
    bob.host(name=MARKUP)
    for each in (ann, bob):
        each.page.goto("/")
    expect(ann["#online-names li"]).to_have_text([MARKUP, username])
    say(bob, "anyone for SOS?")
    expect(ann["#chat-unread b"]).to_have_text("1")
    ann["#chat-badge"].click()
    expect(ann[".chat-message p"].last).to_be_in_viewport()
    say(bob, "or poker? " * 30)
    expect(ann[".chat-message p"].last).to_contain_text("or poker?")
    ann.page.set_viewport_size({"width": 360, "height": 300})  # The phone's keyboard comes up.
    say(bob, "anyone at all?")
    ann["#chat-log"].scroll_into_view_if_needed()
    expect(ann.page.locator("#chat-log").get_by_text("anyone at all?")).to_be_in_viewport()
    assert_accessible(ann.page)
