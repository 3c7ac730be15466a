"""A site's history, made by SQL: ten results a player, and every player on one table this week.

Players sit ten to a room, and a room has played from 1 to 19 rounds of one question. Player 1 is
also in every hundredth round, and the last round has a tenth of all players.
"""

from django.db import connection, transaction
from django.utils import timezone

from stats.models import ALL_TIME
from stats.totals import this_week

SCRIPT = """
CREATE TEMPORARY TABLE numbers AS
WITH RECURSIVE counting (n) AS (
    SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM counting WHERE n < {players}
) SELECT n FROM counting;

INSERT INTO accounts_user (id, username, nickname, is_guest, is_active, is_staff, is_superuser,
    password, first_name, last_name, email, date_joined)
SELECT n, 'guest-' || n, 'player ' || (n * 7919 % 1000003), TRUE, TRUE, FALSE, FALSE,
    '!', '', '', '', '{now}' FROM numbers;

INSERT INTO rooms_room (id, code, always_open, seeking, public, accounts_only, locked,
    broken, created_at, changed_at, version, paused_total_ms, game, variant, underway, players,
    turn, teaming, teams_version)
SELECT n, n, '', '', FALSE, FALSE, FALSE, FALSE, '{now}', '{now}', 0, 0, 'trivia', 'hosted',
    FALSE, 10, 0, '', 0 FROM numbers WHERE n <= {players} / 10;

INSERT INTO rooms_member (id, room_id, user_id, name, folded_name, guest, computer, status,
    version, attendance, here_since_ms, kicked_by_staff, kick_reason)
SELECT id, (id + 9) / 10, id, nickname, nickname, TRUE, FALSE, 'playing', 0, 'here', 0, FALSE, ''
FROM accounts_user;

INSERT INTO rounds_round (room_id, turn, game, variant, finished_at, ranked, players)
SELECT room.id, n, 'trivia', 'hosted', '{now}', TRUE, 10
FROM (SELECT n FROM numbers WHERE n <= 19) turns CROSS JOIN rooms_room room
WHERE n <= 1 + room.id % 19;

INSERT INTO rounds_participant (round_id, member_id, user_id, name, score, rank, won)
SELECT round.id, seat.id, seat.id, seat.name,
    (seat.id * 7919 + round.id * round.id * 31) % 10007,
    1 + (seat.id + round.turn) % 10, (seat.id + round.turn) % 10 = 0
FROM rounds_round round JOIN rooms_member seat ON seat.room_id = round.room_id;

INSERT INTO rounds_participant (round_id, member_id, user_id, name, score, rank, won)
SELECT id, 1, 1, 'player', id % 10007, 11, FALSE
FROM rounds_round WHERE id % 100 = 0 AND room_id > 1;

UPDATE rounds_round SET players = 11 WHERE id % 100 = 0 AND room_id > 1;

INSERT INTO rounds_round (room_id, turn, game, variant, finished_at, ranked, players)
VALUES (1, 20, 'trivia', 'hosted', '{now}', TRUE, {players} / 10);

INSERT INTO rounds_participant (round_id, member_id, user_id, name, score, rank, won)
SELECT (SELECT MAX(id) FROM rounds_round), n, n, 'player ' || n, 10000 - n, n, n = 1
FROM numbers WHERE n <= {players} / 10;

INSERT INTO rounds_askedquestion (id, round_id, number, kind, text, stored_payload, category,
    source, void)
SELECT id, id, 1, 'choice', 'Which?',
    '{{"kind": "choice", "choices": ["This", "That"], "correct": [0]}}',
    9 + id % 24, 'starter', FALSE
FROM rounds_round;

INSERT INTO rounds_answer (question_id, participant_id, given, "right", points, elapsed)
SELECT round_id, id, '0', score > 5000, score, 1000 FROM rounds_participant;

INSERT INTO stats_ladder (game, variant, since)
VALUES ('trivia', 'hosted', '{all_time}'), ('trivia', 'hosted', '{week}');

INSERT INTO stats_total (ladder_id, user_id, folded_name, played, wins, win_rate, average, best,
    total)
SELECT ladder.id, user_id, nickname, played, wins, CAST(wins AS FLOAT) / played,
    CAST(total AS FLOAT) / played, best, total
FROM (
    SELECT user_id, COUNT(*) AS played, COUNT(*) FILTER (WHERE won) AS wins, MAX(score) AS best,
        SUM(score) AS total
    FROM rounds_participant GROUP BY user_id
) sums JOIN accounts_user player ON player.id = user_id CROSS JOIN stats_ladder ladder;

DROP TABLE numbers
"""


def generate(players: int) -> None:
    now = f"{timezone.now():%Y-%m-%d %H:%M:%S}"
    script = SCRIPT.format(players=players, now=now, all_time=ALL_TIME, week=this_week())
    on_postgresql = connection.vendor == "postgresql"
    with transaction.atomic(), connection.cursor() as cursor:
        if on_postgresql:
            # Checking four million foreign keys would take longer than all the rest.
            cursor.execute("SET LOCAL session_replication_role = replica")
        for statement in script.split(";"):
            cursor.execute(statement)
    if on_postgresql:
        with connection.cursor() as cursor:
            cursor.execute("SELECT setval('rounds_askedquestion_id_seq', %s)", [10 * players])
            # As autovacuum would. SQLite gets no such help, because the site gives it none.
            cursor.execute("VACUUM ANALYZE")
