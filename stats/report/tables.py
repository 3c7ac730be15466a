"""A report as rows, for its files."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from django.utils.translation import gettext as _

from games.quizzes.credit import credit_line
from games.rounds.models import as_given

from .files import Row, Table, Value
from .questions import Given, Question, Questions
from .report import Report

# Players times questions. Writing them takes seconds, in a process that also serves games.
MAX_WORKBOOK_ANSWERS = 100_000
# A sheet has 16,384 columns.
MAX_WORKBOOK_QUESTIONS = 16_000
YES_NO = {True: "yes", False: "no", None: None}


def workbook(report: Report) -> list[Table]:
    asked = report.questions[:]
    cells = len(report.players) * len(asked)
    fits = cells <= MAX_WORKBOOK_ANSWERS and len(asked) <= MAX_WORKBOOK_QUESTIONS
    return [
        players(report),
        *([teams(report)] if report.teams else []),
        questions(asked),
        spread(asked),
        *(grids(report, asked) if fits else [_too_many_answers()]),
    ]


def players(report: Report) -> Table:
    columns = ["room", "rank", "name", "team", "score", "correct", "answered", "adjustment"]
    columns += _for_each_round(report, "score", "correct")
    rows = (
        [
            *(report.subject.code, line.rank, line.name, line.team),
            *(line.score, line.correct, line.answered, line.adjustment),
            *(figure for played in line.rounds for figure in played or (None, None)),
            *(line.player, line.asked, line.percent),
        ]
        for line in report.players[:]
    )
    return Table("Players", [*columns, "player", "asked", "percent"], rows)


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


def grids(report: Report, asked: list[Question]) -> list[Table]:
    """A row a player and a column a question, in a fifth of the cells that `answers` takes."""
    given = {(each.member, each.asked.pk): each for each in report.questions.answers()}
    columns = ["name", *(f"round_{each.round}_q{each.asked.number}" for each in asked)]

    def rows(show: Callable[[Given], Value]) -> Iterator[Row]:
        for player, name in report.players.names.items():
            line = (given.get((player, each.asked.pk)) for each in asked)
            yield [name, *(show(answer) if answer else None for answer in line)]

    points = rows(attrgetter("points"))
    return [Table("Answers", columns, rows(_as_given)), Table("Points", columns, points)]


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
    for each in questions.answers():
        yield [
            *(report.subject.code, each.round, each.asked.number, names[each.member]),
            *(_as_given(each), YES_NO[each.right], each.points, each.elapsed / 1000, each.member),
        ]


def _as_given(answer: Given) -> Value:
    return "" if answer.given is None else answer.asked.payload.in_a_cell(as_given(answer.given))


def _too_many_answers() -> Table:
    note = _(
        "A workbook has room for at most %(limit)d answers, and this report needs more. "
        "Download “Every answer” from the report's page instead."
    )
    return Table("Answers", ["note"], [[note % {"limit": MAX_WORKBOOK_ANSWERS}]])
