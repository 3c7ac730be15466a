"""A whole quiz night: a projector with no login, a host on a phone, and three players."""

import json
from concurrent.futures import ThreadPoolExecutor

import openpyxl
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.programs import account, unique
from tests.trivia.quizzes import BOOLEAN, CHOICE, ONLY_FROM_THE_REVEAL, plant

from .accessibility import assert_usable
from .phone import MOVING
from .unsighted import Ear

FORMULA = "=1+1"
DOUBLE = replace(CHOICE, text="Another prime?", weight=2)


def record_states(screen):
    frames = []
    screen.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    return lambda: [frame for frame in map(json.loads, frames) if frame["type"] == "state"]


def shows(screen, list, scores):
    expect(screen[f"{list} bdi"]).to_have_text([*scores])
    expect(screen[f"{list} .score"]).to_have_text([f"{score:,}" for score in scores.values()])
    expect(screen[list]).to_be_in_viewport(ratio=1)


def on_the_podium(screen, scores):
    expect(screen["#podium .block span"]).to_have_text([f"{score:,}" for score in scores.values()])
    expect(screen["#podium bdi"]).to_have_text([*scores])


def download_report(host, folder):
    with host.context.expect_page() as opened:
        host.page.get_by_role("link", name="Report", exact=True).click()
    with opened.value.expect_download() as download:
        opened.value.get_by_role("link", name="Download for Excel").click()
    download.value.save_as(folder / "report.xlsx")
    # A cell that had become a formula would read as empty.
    workbook = openpyxl.load_workbook(folder / "report.xlsx", data_only=True)
    sheets = {sheet.title: [*sheet.values] for sheet in workbook}
    return {
        title: [dict(zip(columns, row, strict=True)) for row in rows]
        for title, (columns, *rows) in sheets.items()
    }


def test_two_rounds_in_teams_end_in_a_report_that_agrees_with_the_screen(site, phone, tmp_path):
    username = unique("quizmaster")
    quizmaster = account(site, username)
    [first] = plant(site, username, [BOOLEAN, CHOICE])
    code = quizmaster.open_room(preset="hosted", quiz=first, scoring="flat", seconds=600)
    host, screen = phone(), phone(viewport={"width": 1280, "height": 720}, **MOVING)
    phones = {"Ann": phone(), "Bob": phone(), FORMULA: phone()}
    states = record_states(screen)
    screen.page.goto(f"/r/{code}/screen")
    host.log_in(username, then=f"/r/{code}")
    # The host's page is already open, and must offer this quiz without a reload.
    writing = ThreadPoolExecutor().submit(plant, site, username, [DOUBLE])

    def ask(text, answers):
        expect(screen["#question-text"]).to_have_text(text)
        for count, (player, answer) in enumerate(zip(phones.values(), answers, strict=True)):
            screen.sees(f"{count} of 3 answered")
            expect(screen["#choices .right"]).to_have_count(0)
            expect(player["#question-text"]).to_have_text(text)
            player[".choice .text"].get_by_text(answer, exact=True).tap()

    screen.sees("This screen follows the host")
    host.press("Teams")
    host.press("Players pick")
    host.page.get_by_label("Number of teams").select_option("2")
    expect(screen["#teams h3"]).to_have_count(2)
    assert_usable(host)
    host.press("Done")
    pair, solo = screen["#teams h3 bdi"].all_text_contents()
    for (name, player), team in zip(phones.items(), (pair, pair, solo), strict=True):
        player.page.goto(f"/r/{code}")
        player.give_name(name)
        player["#team-choices"].get_by_role("button", name=team).tap()
        expect(screen["#teams > li"].filter(has_text=team)).to_contain_text(name)
    assert_usable(screen, phones["Ann"])

    expect(host["#start"]).to_be_in_viewport(ratio=1)
    host.press("Start")
    ask(BOOLEAN.text, ["False", "True", "False"])
    expect(screen["#choices .count"]).to_have_text(["1", "2"])
    expect(screen["#choices .right .text"]).to_have_text("False")
    shows(screen, "#leaders", {solo: 1000, pair: 500})
    assert_usable(screen)
    host.press("Next question")
    ask(CHOICE.text, ["5", "7", "4"])
    shows(screen, "#leaders", {pair: 1500, solo: 1000})
    host["#more-controls summary"].tap()
    host.press("Void a question")
    host.press("Void question 2")
    host.press("Done")
    expect(screen["#instruction"]).to_have_text("This question was voided.")
    shows(screen, "#leaders", {solo: 1000, pair: 500})
    host.press("Show the winners")
    expect(screen["#podium bdi"]).to_have_text([solo, pair])

    host.page.get_by_label("Show each question alone first").check()
    [second] = writing.result()
    host.press("Next game")
    assert_usable(host)
    host[f"#next-game [name=quiz][value='{second}']"].click()
    expect(screen["#headline"]).to_contain_text("Round 2 · Waiting for the host")
    host.press("Start")
    screen.sees("Another prime?")
    expect(screen["#choices li"]).to_have_count(0)
    host.press("Start the clock")
    ask("Another prime?", ["7", "5", "6"])
    ear = Ear(phones["Ann"])
    host.press("Show the winners")
    # Its buttons move when the podium comes, and a tap just then would be ignored.
    expect(host["#podium"]).to_be_visible()
    host.press("Points and time")
    host["#sheet-players"].get_by_role("button", name="Bob").click()
    host["#sheet-points"].fill("250")
    host.press("Give")
    host.press("Done")

    team_totals = {pair: 500 + (2000 + 2250) // 2, solo: 1000}
    totals = {"Ann": 1000 + 2000, "Bob": 2000 + 250, FORMULA: 1000}
    report = download_report(host, tmp_path)
    ear.hears(f"Overall, after 2 rounds: Victory for {pair}!")
    assert_usable(phones["Ann"])
    expect(screen["#headline"]).to_contain_text("Overall, after 2 rounds")
    on_the_podium(screen, team_totals)
    assert_usable(screen)
    # A button that has only just appeared ignores its key too.
    expect(screen["#next"]).to_be_enabled()
    screen.page.keyboard.press("Space")
    on_the_podium(screen, {pair: (2000 + 2250) // 2})
    expect(screen["#headline"]).to_contain_text("This round goes to")
    shows(screen, "#leaders", {"Bob": 2250, "Ann": 2000, FORMULA: 0})
    assert {row["name"]: row["total"] for row in states()[-1]["game"]["overall"]} == totals

    assert {row["team"]: row["score"] for row in report["Teams"]} == team_totals
    assert {row["name"]: row["score"] for row in report["Players"]} == totals
    assert [row["correct"] for row in report["Players"]] == [2, 1, 1]
    assert [row["void"] for row in report["Questions"]] == ["no", "yes", "no"]
    assert [*report["Answers"][1].values()] == ["Bob", "True", "7", "5"]
    adjustments = {row["name"]: row["adjustment"] for row in report["Players"]}
    points = map(dict.values, report["Points"])
    assert {name: sum(each) + adjustments[name] for name, *each in points} == totals

    # No login: its one cookie is for the language switch.
    assert [cookie["name"] for cookie in screen.context.cookies()] == ["csrftoken"]
    assert screen.context.request.get(f"/api/v1/rooms/{code}/report.xlsx").status == 401
    assert phones["Ann"].context.request.get(f"/api/v1/rooms/{code}/report.xlsx").status == 403
    games = [state["game"] for state in states()]
    unrevealed = [game["question"] for game in games if game["phase"] in ("reading", "question")]
    assert len({question["text"] for question in unrevealed}) == 3
    assert not any(ONLY_FROM_THE_REVEAL & question.keys() for question in unrevealed)
