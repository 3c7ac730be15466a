"""Release 1.0 kept a round in `stats` and again in `trivia`, and its answers as words."""

from itertools import combinations, groupby, permutations
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Rounds keep their ids, which are in addresses, and results theirs, which order ties.
WITH_THEIR_IDS = [
    """
    INSERT INTO rounds_round
        (id, room_id, turn, game, variant, finished_at, ranked, players, quiz_title, category)
    SELECT old.id, room_id, turn, game, variant, finished_at, ranked, players,
        COALESCE(quiz_title, ''), category
    FROM stats_round old LEFT JOIN trivia_finishedround USING (room_id, turn)
    """,
    """
    INSERT INTO rounds_participant
        (id, round_id, member_id, user_id, name, score, rank, won, team_id, adjustment, stayed)
    SELECT result.id, round_id, member_id, user_id, name, score, rank, won, team_id,
        COALESCE(adjustment, 0), COALESCE(stayed, TRUE)
    FROM stats_result result JOIN stats_round round ON round.id = round_id
    LEFT JOIN trivia_score USING (room_id, turn, member_id)
    """,
]
THOSE_WITHOUT_A_PLACE = """
    INSERT INTO rounds_participant (round_id, member_id, name, score, won, team_id, adjustment, stayed)
    SELECT round.id, old.member_id, '', points, FALSE, team_id, adjustment, stayed
    FROM trivia_score old JOIN stats_round round USING (room_id, turn)
    WHERE NOT EXISTS (SELECT 1 FROM stats_result WHERE member_id = old.member_id AND round_id = round.id)
"""


def gather(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    connection = schema_editor.connection

    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(connection.alias)

    models = [apps.get_model("rounds", name) for name in ("Round", "Participant")]
    numbering = connection.ops.sequence_reset_sql(no_style(), models)
    for statement in (*WITH_THEIR_IDS, *numbering, THOSE_WITHOUT_A_PLACE):
        schema_editor.execute(statement, None)
    for round in rows("rounds.Round").filter(game="trivia").iterator():
        copy_teams(rows, round)
        copy_questions(rows, round)
    keep_permissions(rows)


def copy_teams(rows: Any, round: Any) -> None:
    """Placed as their podium placed them."""
    teams = rows("trivia.TeamScore").filter(room=round.room_id, turn=round.turn).order_by("-points")
    scores = [each.points for each in teams]
    rows("rounds.TeamResult").bulk_create(
        rows("rounds.TeamResult").model(
            round_id=round.pk,
            team_id=each.team_id,
            score=each.points,
            rank=scores.index(each.points) + 1,
            won=each.points == scores[0] and (scores[0] > 0 or scores[0] > scores[-1]),
        )
        for each in teams
    )


def copy_questions(rows: Any, round: Any) -> None:
    participants = dict(round.participants.values_list("member", "pk"))
    for old in rows("trivia.AskedQuestion").filter(room=round.room_id, turn=round.turn):
        same = {
            name: getattr(old, name)
            for name in ("number", "text", "kind", "category", "source", "void")
        }
        new = round.questions.create(stored_payload={"kind": old.kind} | payload_of(old), **same)
        rows("rounds.Answer").bulk_create(
            new.answers.model(
                question_id=new.pk,
                participant_id=participants[each.member_id],
                given=given,
                right=each.right,
                points=each.points,
                elapsed=each.elapsed,
            )
            for (text, right), alike in groupby(
                old.answers.order_by("text", "right"), lambda each: (each.text, each.right)
            )
            for given in [given_as(text, right, old)]
            for each in alike
        )


def payload_of(question: Any) -> dict[str, Any]:
    if question.kind == "typed":
        return {"accepted": question.choices}
    if question.kind == "number":
        return {"number": question.choices[0]}
    return {"choices": question.choices, "correct": question.correct}


def given_as(text: str, right: bool | None, question: Any) -> Any:
    """The answer that was stored in these words."""
    choices, indexes = question.choices, range(len(question.choices))
    if question.kind in ("typed", "number"):
        # An erased one has none.
        return (text if question.kind == "typed" else float(text)) if text else None
    if question.kind == "order":
        separator, answers = " → ", list(permutations(indexes))
    elif question.kind == "multiple":
        separator, answers = " + ", [each for n in indexes for each in combinations(indexes, n + 1)]
    else:
        return choices.index(text)
    # A choice may itself hold the separator, and then the mark tells two readings apart.
    fitting = [list(each) for each in answers if separator.join(choices[i] for i in each) == text]
    return max(fitting, key=lambda each: (each == question.correct) == bool(right))


def keep_permissions(rows: Any) -> None:
    """Staff who could see rounds and results in admin still can."""
    types = rows("contenttypes.ContentType")
    for permission in rows("auth.Permission").filter(
        content_type__app_label="stats", content_type__model="result"
    ):
        permission.codename = permission.codename.replace("result", "participant")
        permission.save()
    types.filter(app_label="stats", model="result").update(app_label="rounds", model="participant")
    types.filter(app_label="stats", model="round").update(app_label="rounds")


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("rounds", "0001_initial"),
        ("stats", "0002_rank_only_public_play"),
        ("trivia", "0001_initial"),
    ]

    operations = [migrations.RunPython(gather)]
