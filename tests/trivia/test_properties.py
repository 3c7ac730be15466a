"""Whatever is done in whatever order, the rules hold and the journal tells the whole story."""

import functools
import operator
from collections import Counter

import msgspec
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from games import contract
from games.trivia.game import TRIVIA
from games.trivia.rules import events, scoring
from games.trivia.rules.commands import QuestionChanged, Stop
from games.trivia.settings import PRESETS, always_open

from .quizzes import EVERY_KIND, ORDER
from .table import Table, question

EVENT = functools.reduce(
    operator.or_,
    (*TRIVIA.event_types, contract.RoundFinished, contract.RoundAmended, contract.PlayerDropped),
)
SECRETS = (b"Paulo", b"42.2", b"explanation", b"spread", b"tolerance", b"Rio")

players = st.integers(1, 4)
texts = st.sampled_from(["sao paulo", "Rio", "RIO", "SP", " "])
lists = st.sampled_from([(0, 2), (1,), ()]) | st.permutations(range(3)).map(tuple)
numbers = st.sampled_from([42.1, 42.3, 0.0, 1e300, float("nan")])
# One for each field; the question's kind picks among them.
fields = {"choice": st.integers(-1, 4), "choices": lists, "text": texts, "number": numbers}
answers = st.tuples(st.just("answer"), players, st.fixed_dictionaries(fields))
steps = st.one_of(
    answers,
    answers.map(tuple),
    st.tuples(st.just("accept"), texts),
    st.tuples(
        st.sampled_from(["join", "join", "leave", "kick", "unkick", "away", "back"]), players
    ),
    st.tuples(st.sampled_from(["start", "advance", "advance", "stop"])),
    st.tuples(st.just("wait"), st.sampled_from([1, 3000, 10_000, 30_100, 61_000])),
    st.one_of(
        st.tuples(st.just("void"), st.integers(1, 3), st.sampled_from([True, True, False])),
        st.tuples(st.just("adjust"), players, st.sampled_from([-70, 70])),
        st.tuples(st.just("extend"), players, st.sampled_from([1, 1.5, None])),
        st.tuples(st.just("team"), players, st.sampled_from([7, 8, None])),
        st.tuples(st.just("finish")),
    ).map(tuple),
    st.tuples(st.just("play"), st.lists(st.sampled_from([2, 2, 1, 0, None]), max_size=4)),
    st.tuples(st.just("edit"), st.sampled_from([None, 0, 2])),
    st.tuples(st.just("configure"), st.sampled_from(list(PRESETS)), st.sampled_from([None, 5])),
)
styles = st.sampled_from([*PRESETS.values(), always_open("classic"), always_open("race")])
options = st.fixed_dictionaries(
    {
        "scoring": st.sampled_from(["speed", "flat"]),
        "timers": st.sampled_from([True, True, False]),
        "streak": st.booleans(),
        "read_aloud": st.booleans(),
    }
)
items = st.builds(
    msgspec.structs.replace,
    st.sampled_from(EVERY_KIND),
    weight=st.sampled_from([1, 0, 2]),
    seconds=st.sampled_from([None, 8]),
)
quizzes = st.just(()) | st.lists(items, min_size=1, max_size=3)


def take(table, kind, *details):
    """Only what the room runtime would pass on: it knows who is seated and who is away."""
    state = table.state
    match kind, details:
        case "answer", (player, values) if player in state.players:
            field = state.question.payload.field if state.underway else "choice"
            table.give(player, **{field: values[field]})
        case "accept", (text,):
            table.accept(text)
        case "join", (player,):
            table.tell(contract.Joined(player))
        case "leave" | "kick", (player,) if player in state.players:
            table.tell(contract.Left(player, kicked=kind == "kick"))
        case "unkick", (player,):
            table.tell(contract.Unkicked(player))
        case "away", (player,) if player in state.players:
            table.tell(contract.WentAway(player))
        case "back", (player,) if player in state.away:
            table.tell(contract.CameBack(player))
        case "start" | "advance" | "finish" | "void" | "adjust" | "extend", _:
            getattr(table, kind)(*details)
        case "team", (player, team) if player in state.players:
            table.team_up(team, player)
        case "stop", ():
            table.tell(Stop())
        case "wait", (ms,):
            table.wait(ms=ms)
        case "edit", (key,) if state.underway and state.question.id:
            id = state.question.id
            table.bank.edits[id] = None if key is None else question(id, correct=(key,))
            table.tell(QuestionChanged(id))
        case "configure", (preset, seconds):
            table.configure(preset=preset, seconds=seconds, questions=2)


def spelled_out(plan):
    """So that rounds get far enough for streaks and podiums, `play` is most of a question."""
    for kind, *details in plan:
        if kind != "play":
            yield kind, *details
            continue
        yield ("advance",)
        for player, choice in enumerate(details[0], 1):
            if choice is not None:
                fields = {"choice": choice, "choices": (0, 2), "text": "Sampa", "number": 42.0}
                yield "answer", player, fields


def recount(history):
    """Each player's score, and their points in the open question, from the events alone."""
    asked, adjusted, revealed = {}, Counter(), 0
    for event in history:
        match event:
            case events.RoundStarted() | events.LobbyOpened():
                asked, adjusted, revealed = {}, Counter(), 0
            case events.QuestionOpened(number) | events.QuestionShown(number):
                asked[number] = {}
            case events.Answered(player, response):
                assert player not in asked[len(asked)]
                asked[len(asked)][player] = response.points
            case events.Revealed():
                revealed = len(asked)
            case events.Marked(responses, number):
                asked[number] |= {player: each.points for player, each in responses.items()}
            case events.Voided(points=changed):
                for number, points in changed.items():
                    asked[number] |= points
            case events.Adjusted(player, points):
                adjusted[player] += points
            case events.RoundCutShort(count):
                asked.pop(count + 1, None)
    scores = adjusted
    for number in range(1, revealed + 1):
        scores.update(asked[number])
    return scores, asked.get(revealed + 1, {})


def check_rules(table):
    state, view = table.state, table.view
    scores, pending = recount(table.events)
    assert {player: scores[player] for player in state.round.scores} == state.round.scores
    check_totals(table, scores)
    if state.round.terms.style.instant_results:
        scores.update(pending)
    assert table.scores == {player: scores[player] for player in table.scores}
    assert state.away | state.idle <= state.players <= set(table.scores)
    if view.phase != "finished":
        assert view.winners == []
        for row in view.board:
            assert row.rank == 1 + sum(other.score > row.score for other in view.board)
    if view.phase == "question":
        assert b"correct" not in msgspec.json.encode(view)
        assert not set(view.question.removed) & set(state.question.payload.correct)
        assert state.asking.awaited == state.players - state.away - state.idle - set(pending)
        may_wait = (
            view.deadline or not state.anyone_here or state.settings.style.host_paced or not pending
        )
        assert state.asking.awaited or may_wait
    if view.phase == "finished":
        assert all(each.score == scores[each.player] for each in table.standings)
        placed = {each.player: each.rank for each in table.standings if each.took_part}
        assert all(row.rank == placed.get(row.player, len(placed) + 1) for row in view.board)
        assert [each.player for each in table.standings if each.won] == view.winners
    check_points(state)
    check_nothing_stale_is_remembered(table)
    if view.phase not in ("lobby", "reading"):
        check_marks(table, view)
    wake_at = TRIVIA.wake_at(state)
    table.wait(ms=0)
    assert wake_at is None or (TRIVIA.wake_at(state) or table.now + 1) > table.now


def check_totals(table, scores):
    state = table.state
    totals = {each: state.earlier.players.get(each, 0) + scores[each] for each in table.scores}
    # Whoever comes during the podium, or never answered, is behind all who finished the round.
    answered = {*state.round.scores, *state.earlier.players}
    ranked = state.round.finalists & answered if state.phase == "finished" else state.players
    for player in state.players:
        ahead = sum(player not in ranked or totals[other] > totals[player] for other in ranked)
        assert (table.you(player).total, table.you(player).total_rank) == (
            totals[player],
            ahead + 1,
        )


def check_points(state):
    """Each answer is worth what it would be had the void questions never been asked."""
    streaks = Counter()
    for number, responses in enumerate(state.round.responses, 1):
        question, void = state.round.questions[number - 1], number in state.round.void
        for player, each in responses.items():
            streak = streaks[player] * state.round.terms.streak
            worth = scoring.points(state.round.terms, question, each, streak)
            assert each.points == (0 if void else worth)
        if not void and question.weight and question.kind != "poll":
            streaks = Counter({p: streaks[p] + 1 for p, each in responses.items() if each.right})


def check_nothing_stale_is_remembered(table):
    copy = msgspec.json.decode(msgspec.json.encode(table.state), type=TRIVIA.state_type)
    kept = table.views
    fresh = TRIVIA.views(copy, kept.people)
    assert (kept.public(), kept.board()) == (fresh.public(), fresh.board())
    assert all(kept.private(player) == fresh.private(player) for player in copy.players)


def check_marks(table, view):
    state = table.state
    question, responses = state.question, state.answers.values()
    if question.kind == "poll" or question.weight == 0:
        assert not any(response.points for response in responses)
    if view.phase == "question":
        assert not any(secret in msgspec.json.encode(view) for secret in SECRETS)
        assert question.kind != "order" or view.question.choices != ORDER.choices
        return
    seated = table.seated_at_reveal & state.players if view.phase == "reveal" else set()
    assert all((each.right is None) == (question.kind == "poll") for each in responses)
    assert all(each.points >= 0 if each.right else each.points <= 0 for each in responses)
    assert (
        question.kind != "number" or view.question.right_count or not state.answers.keys() & seated
    )


# Shrinking a failure would take minutes.
@settings(max_examples=250, phases=[Phase.generate], derandomize=True, deadline=None, database=None)
@given(styles, options, quizzes, st.lists(steps, min_size=30, max_size=80), st.integers(0, 29))
def test_any_commands_keep_the_rules_and_a_snapshot_plus_its_events_is_the_live_state(
    style, option, quiz, plan, snapshot_at
):
    chosen = msgspec.structs.replace(style, questions=3, quiz=1 if quiz else None, **option)
    table = Table(settings=chosen, items=quiz)
    for number, step in enumerate(spelled_out(plan)):
        if number == snapshot_at:
            snapshot, since = msgspec.json.encode(table.state), len(table.events)
        before, turn = msgspec.json.encode(table.state), table.state.turn
        try:
            take(table, *step)
        except contract.Refusal:
            assert msgspec.json.encode(table.state) == before
        assert table.state.turn >= turn
        check_rules(table)

    restored = msgspec.json.decode(snapshot, type=TRIVIA.state_type)
    stored = msgspec.json.encode(table.events[since:])
    for event in msgspec.json.decode(stored, type=list[EVENT]):
        TRIVIA.evolve(restored, event)
    assert restored == table.state
