"""A markbook of 300 members by 200 assignments of ten questions, and one of 30 by 20.

    python -m bench.markbook [--postgresql]

Exits 1 if a page takes more queries with the larger data.
"""

import argparse
import random
import sys
from contextlib import ExitStack
from statistics import median

from .statistics import count_queries, start_site, time_page

SIZES = ((30, 20), (300, 200))
QUESTIONS, REPEATS = 10, 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    options, same = parser.parse_args(), True
    with ExitStack() as stack:
        sites = [start_site(stack, options.postgresql) for _ in SIZES]
        filling = [site.submit(fill, *size) for site, size in zip(sites, SIZES, strict=True)]
        pages, _ = (future.result() for future in filling)
        print("| Page | Queries | 30 × 20, ms | 300 × 200, ms | Ratio |\n|---|---|---|---|---|")
        for name, path in pages.items():
            fewer, queries = (site.submit(count_queries, path).result() for site in sites)
            runs = [[s.submit(time_page, path).result() for s in sites] for _ in range(REPEATS)]
            less, ms = map(median, zip(*runs, strict=True))
            print(f"| {name} | {fewer}, {queries} | {less:.0f} | {ms:.0f} | {ms / less:.0f} |")
            same &= fewer == queries
    return 0 if same else 1


def fill(members: int, assignments: int) -> dict[str, str]:
    """In a site's process, where models can be imported."""
    from django.db import transaction

    from accounts.models import User
    from games.assignments.setting import set_quiz
    from stats.groups.members import create_group
    from tests.quizzes.own.support import numbered
    from tests.trivia.quizzes import create_quiz

    _first, teacher = (User.objects.create_user(name) for name in ("First", "Teacher"))
    group = create_group(teacher, "Year 7", [f"Learner {n}" for n in range(members)])
    quiz, listed = create_quiz(teacher, "Homework", numbered(QUESTIONS)), [*group.memberships.all()]
    with transaction.atomic():
        for _ in range(assignments):
            everyone_does(set_quiz(quiz, group), listed)
    page = group.get_absolute_url()
    return {
        "The markbook's page": page,
        "Its CSV file": f"/api/v1{page}results.csv",
        "The hardest questions": f"{page}hardest",
        "A member's page": listed[0].get_absolute_url(),
    }


def everyone_does(assignment, members) -> None:
    from accounts import sql
    from games.assignments.models import Attempt
    from games.rounds.answers import COLUMNS
    from games.rounds.models import Answer, Participant

    round, now, rows, attempts = assignment.round, assignment.created_at, [], []
    results = [Participant(round=round, name=each.name, score=0, won=False) for each in members]
    questions = list(round.questions.values_list("pk", flat=True))
    moments = dict.fromkeys(("started_at", "moved_at", "finished_at"), now)
    for member, result in zip(members, Participant.objects.bulk_create(results), strict=True):
        marks = {id: random.random() < 0.7 for id in questions}
        rows += [(id, result.pk, f"{1 - right}", right, +right, 900) for id, right in marks.items()]
        figures = {"done": QUESTIONS, "correct": sum(marks.values()), **moments}
        attempts.append(
            Attempt(assignment=assignment, participant=result, membership=member, **figures)
        )
    Attempt.objects.bulk_create(attempts)
    sql.insert(Answer, COLUMNS, rows)


if __name__ == "__main__":
    sys.exit(main())
