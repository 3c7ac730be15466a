"""A report as rows, for its files."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext as _

from games.quizzes.credit import credit_line

from .files import Row, Table
from .questions import Question, Questions
from .reading import Report

# A workbook takes about a second for each 10,000 answers, of a process that also serves games.
MAX_WORKBOOK_ANSWERS = 50_000
YES_NO = {True: "yes", False: "no", None: None}


def workbook(report: Report) -> list[Table]:
    asked = report.questions[:]
    fits = report.questions.answer_count <= MAX_WORKBOOK_ANSWERS
    return [
        players(report),
        *([teams(report)] if report.teams else []),
        questions(asked),
        spread(asked),
        answers(report, report.questions) if fits else _too_many_answers(),
    ]


def players(report: Report) -> Table:
    columns = ["room", "rank", "name", "team", "score", "correct", "answered", "adjustment"]
    columns += _for_each_round(report, "score", "correct")
    rows = (
        [
            *(report.room.code, line.rank, line.name, line.team),
            *(line.score, line.correct, line.answered, line.adjustment),
            *(figure for played in line.rounds for figure in played or (None, None)),
            line.player,
        ]
        for line in report.players[:]
    )
    return Table("Players", [*columns, "player"], rows)


def teams(report: Report) -> Table:
    columns = ["rank", "team", "score", *_for_each_round(report, "score")]
    rows = ([line.rank, line.name, line.score, *line.rounds] for line in report.teams)
    return Table("Teams", columns, rows)


def questions(asked: list[Question]) -> Table:
    columns = ["round", "number", "question", "kind", "right_answer", "void"]
    rows = (
        [
            *(each.round, each.asked.number, each.asked.text, each.asked.kind),
            *(each.asked.right_answer, YES_NO[each.asked.void], each.answered, each.right),
            None if each.share is None else round(100 * each.share, 1),
            credit_line() if each.asked.source == "opentdb" else None,
        ]
        for each in asked
    )
    return Table("Questions", [*columns, "answered", "correct", "percent_correct", "credit"], rows)


def spread(asked: list[Question]) -> Table:
    columns = ["round", "number", "question", "answer", "count", "right"]
    return Table("Spread", columns, (row for each in asked for row in _bars(each)))


def answers(report: Report, asked: Questions) -> Table:
    columns = ["room", "round", "number", "name", "answer", "right", "points", "seconds", "player"]
    return Table("Answers", columns, _answers(report, asked))


def _for_each_round(report: Report, *figures: str) -> list[str]:
    return [f"round_{number}_{figure}" for number in report.rounds.values() for figure in figures]


def _bars(question: Question) -> Iterator[Row]:
    which = (question.round, question.asked.number, question.asked.text)
    for bar in question.spread:
        yield *which, bar.text, bar.count, None if question.right is None else YES_NO[bar.right]
    if question.unlisted:
        yield *which, _("(other answers)"), question.unlisted, None


def _answers(report: Report, questions: Questions) -> Iterator[Row]:
    names = report.players.names
    for round, asked, player, text, right, points, elapsed in questions.answers():
        if player in names:
            answer = Decimal(text) if text and asked.kind == "number" else text
            where = (report.room.code, round, asked.number)
            yield *where, names[player], answer, YES_NO[right], points, elapsed / 1000, player


def _too_many_answers() -> Table:
    note = _(
        "A workbook lists at most %(limit)d answers, and this room gave more. "
        "Download “Every answer” from the report's page instead."
    )
    return Table("Answers", ["note"], [[note % {"limit": MAX_WORKBOOK_ANSWERS}]])
