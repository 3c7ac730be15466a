"""Trivia, as the rooms see it."""

from django.utils.translation import gettext_lazy as _

from games.contract import Computer, Game, Variant
from games.quizzes.categories import CATEGORIES

from . import projections, rehearsal, settings, upgrades
from .rules import commands, decide, events, evolve, flow, state
from .services import NO_SUCH_QUIZ, Services

TRIVIA = Game(
    name="trivia",
    format=2,
    upgrades={1: upgrades.FROM_FORMAT_1},
    state_type=state.State,
    event_types=events.EVENT_TYPES,
    command_types=commands.COMMAND_TYPES,
    settings_type=settings.Settings,
    read_settings=settings.read_settings,
    initial=state.initial,
    decide=decide.decide,
    follow_up=flow.follow_up,
    evolve=evolve.evolve,
    wake_at=flow.wake_at,
    permissions=decide.permissions,
    views=projections.Views,
    summary=projections.summary,
    services=Services,
    computer=Computer(count=rehearsal.count, to_move=rehearsal.to_move, think=rehearsal.think),
    has_teams=True,
    page_context={"categories": CATEGORIES},
    variants={
        "classic": Variant(
            _("Classic trivia"),
            _("Five questions and no clock. Right wins 100, wrong costs 100."),
            {"preset": "classic"},
            standing=settings.always_open("classic"),
        ),
        "countdown": Variant(
            _("Countdown trivia"),
            _("Thirty seconds a question, with hints. The sooner, the more points."),
            {"preset": "countdown"},
        ),
        "race": Variant(
            _("Trivia race"),
            _("Ten questions. Hard ones and quick answers score more."),
            {"preset": "race"},
            standing=settings.always_open("race"),
        ),
        "hosted": Variant(
            _("Hosted quiz"),
            _("For a class or a pub: you set the pace from the big screen."),
            {"preset": "hosted"},
            seats_host=False,
            stands_for=_("Quiz"),
            chat=False,
        ),
    },
    refusals={
        "already_answered": _("You have already answered this question."),
        "choice_removed": _("A hint has just ruled that one out. Pick another."),
        "wrong_field": _("This question is answered with “%(field)s”, and nothing else."),
        "nothing_to_accept": _("Only a typed answer to a question that has closed can be marked."),
        "nobody_typed_that": _("Nobody gave that answer."),
        "too_many_accepted": _("A question can accept at most %(limit)d answers."),
        "cannot_save_answer": _(
            "The quiz cannot take it: the question has been edited, or accepts enough already."
        ),
        "nothing_to_show": _("An answer can be shown only at the reveal of a typed question."),
        "answer_filtered": _("That answer has been struck, or the word filter stops it."),
        "no_clip": _("This question has no clip."),
        "too_many_shown": _("A question can show at most %(limit)d wrong answers."),
        "not_asked": _("Only questions 1 to %(last)d have been asked in this round."),
        "not_in_round": _("That player has no score in this round."),
        "adjustment_too_large": _("A score can be adjusted by at most %(limit)d points in all."),
        "not_for_yourself": _("Only the host can change your own score or time."),
        "nothing_played": _("Reveal at least one answer before you finish the round."),
        "not_in_halves": _("Points go in halves."),
        "no_such_round": _("That round has not been played tonight."),
        "no_sheets": _("Only an answer sheet lets you go back to a question."),
        "not_on_paper": _("That is not a table on paper."),
        "sheets_still_open": _("Collect the sheets first."),
        "no_jokers": _("This room has no jokers."),
        "joker_spent": _("That joker has been played already."),
        "joker_too_late": _("A joker is played on a round’s title card."),
        "no_tie": _("A tie-break is for a tie for first place, at the last podium."),
        "not_tied": _("This question is only for those who are tied."),
        "no_such_quiz": NO_SUCH_QUIZ,
        "no_question": _("No question is open."),
        "no_players": _("Nobody is here to play yet."),
        "not_started": _("The round has not started."),
        "round_in_progress": _("Wait until this round is over."),
    },
)
