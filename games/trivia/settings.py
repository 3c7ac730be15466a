"""Trivia's settings, and the presets, which are values of them."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.contract import with_changes
from games.questions import Difficulty, Question
from games.questions.question import MAX_POINTS, Reveal

Preset: TypeAlias = Literal["classic", "countdown", "race", "hosted"]


class Style(Struct, frozen=True, kw_only=True):
    """The part of the settings that only the choice of preset changes."""

    # What a right answer is worth, and how that falls with time where the scoring is by speed.
    scale: Literal["steps", "difficulty", "thousand"]
    wrong_points: int = 0
    # Whether scores and one's own result show on each answer, or wait for the reveal.
    instant_results: bool = True
    # None waits for the host, who is then also the only one to give up on absent players.
    reveal_seconds: int | None = 3
    after_round: Literal["new_round", "lobby", "stay"] = "new_round"
    lobby_seconds: int = 0
    players_configure: bool = False

    @property
    def host_paced(self) -> bool:
        return self.reveal_seconds is None


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    preset: Preset
    questions: Annotated[int, Meta(ge=1, le=50)]
    seconds: Annotated[int, Meta(ge=5, le=600)] | None
    # Open Trivia DB's ids.
    category: Annotated[int, Meta(ge=9, le=32)] | None = None
    difficulty: Difficulty | None = None
    # Without them no question has a clock, not even one that has seconds of its own.
    timers: bool = True
    scoring: Literal["speed", "flat"] = "speed"
    streak: bool = False
    # Where the host sets the pace, each question shows alone until they start its clock.
    read_aloud: bool = False
    hints: bool = False
    autostart: bool = False
    # The id of one of the host's quizzes. It takes the place of the count and the two filters.
    quiz: Annotated[int, Meta(ge=1, le=2**63 - 1)] | None = None
    # Whether that quiz's choices are shuffled. None leaves it to the quiz.
    shuffle: bool | None = None
    # Whether clips play on phones too, for players who cannot hear the big screen.
    remote: bool = False
    # What a right answer is worth before speed and weight. None takes the preset's.
    points: Annotated[int, Meta(ge=1, le=MAX_POINTS)] | None = None
    # These two are heeded only where the host sets the pace.
    reveal: Reveal = "each"
    jokers: Literal[0, 1] = 0
    # Whose scores and places players may see: everyone's, the top three's, or only their own score.
    scores: Literal["all", "top", "hidden"] = "all"
    # With a few computer players, and no result.
    rehearsal: bool = False

    style: Style
    # A room that is always open: strangers come and go, and nobody is in charge.
    drop_in: bool = False

    def seconds_for(self, question: Question) -> int | None:
        usual = self.seconds and max(self.seconds, question.payload.least_seconds)
        return (question.seconds or usual) if self.timers else None


READ_ONLY = ("style", "drop_in")
KEPT_BY_PRESETS = ("category", "difficulty", "autostart", "quiz", "shuffle", "remote", "rehearsal")
# What any player may change where `players_configure` is set.
ROUND_SETTINGS = ("category", "difficulty", "questions", "seconds", "timers", "hints")

PRESETS: dict[Preset, Settings] = {
    "classic": Settings(
        preset="classic",
        questions=5,
        seconds=None,
        scoring="flat",
        style=Style(scale="steps", wrong_points=-100),
    ),
    "countdown": Settings(
        preset="countdown",
        questions=5,
        seconds=30,
        hints=True,
        style=Style(scale="steps", wrong_points=-100),
    ),
    "race": Settings(
        preset="race",
        questions=10,
        seconds=30,
        style=Style(
            scale="difficulty",
            reveal_seconds=5,
            after_round="lobby",
            lobby_seconds=15,
            players_configure=True,
        ),
    ),
    "hosted": Settings(
        preset="hosted",
        questions=10,
        seconds=20,
        style=Style(
            scale="thousand", instant_results=False, reveal_seconds=None, after_round="stay"
        ),
    ),
}


def always_open(preset: Preset) -> Settings:
    return replace(PRESETS[preset], autostart=True, drop_in=True)


def read_settings(changes: dict[str, Any], current: Settings | None) -> Settings:
    """Apply a client's changes. It may send back all that it was shown, read-only parts too."""
    current = current or PRESETS["classic"]
    changes = {name: value for name, value in changes.items() if name not in READ_ONLY}
    wanted = with_changes(current, changes)
    if wanted.preset == current.preset:
        return wanted
    kept = {name: getattr(current, name) for name in KEPT_BY_PRESETS}
    return with_changes(replace(PRESETS[wanted.preset], drop_in=current.drop_in, **kept), changes)
