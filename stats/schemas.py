"""What the API says about statistics."""

from datetime import datetime
from typing import Annotated, Literal

from ninja import Field, Schema
from pydantic import BeforeValidator

from games.contract import Points

from .rankings import LONGEST_SEARCH, MOST_GAMES, SORTS, Period

LONGEST_PAGE = 200


def _in_milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


Time = Annotated[
    int, BeforeValidator(_in_milliseconds), Field(description="Milliseconds since the epoch.")
]


class Window(Schema):
    offset: int = Field(0, ge=0, le=2**31)
    limit: int = Field(50, ge=1, le=LONGEST_PAGE)

    @property
    def rows(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class RankingQuery(Window):
    period: Period = "all"
    search: str = Field("", max_length=LONGEST_SEARCH, pattern=r"^[^\x00]*$")
    min_games: int | None = Field(None, ge=0, le=MOST_GAMES)
    sort: str = Field("rank", pattern=f"^-?({'|'.join(SORTS)})$")


class Figures(Schema):
    played: int
    wins: int
    win_rate: float | None
    average: float | None
    best: int | None
    total: int


class GameFigures(Figures):
    variants: dict[str, Figures] = {}


class RankedPlayer(Figures):
    rank: int
    user: int
    name: str
    guest: bool


class RankingPage(Schema):
    count: int
    ranked_by: Literal["average", "total"]
    players: list[RankedPlayer]


class CategoryAccuracy(Schema):
    category: int
    name: str
    answered: int
    right: int


class Profile(Schema):
    user: int
    name: str
    guest: bool
    games: dict[str, GameFigures]
    accuracy: list[CategoryAccuracy]


class RoundSummary(Schema):
    id: int
    game: str
    variant: str
    finished_at: Time
    ranked: bool
    players: int


class Outcome(Schema):
    score: Points
    rank: int
    won: bool


class PastGame(Outcome):
    round: RoundSummary


class HistoryPage(Schema):
    count: int
    results: list[PastGame]


class StandingLine(Outcome):
    user: int | None = Field(validation_alias="profile_id")
    name: str = Field(validation_alias="shown_name")
    computer: bool = Field(validation_alias="member.computer")
    team: int | None = Field(None, validation_alias="team.pk")


class TeamLine(Schema):
    team: int = Field(validation_alias="team_id")
    name: str = Field(validation_alias="team.name")
    score: Points
    rank: int
    won: bool


class MarkedQuestion(Schema):
    number: int = Field(validation_alias="question.number")
    text: str = Field(validation_alias="question.text")
    right_answer: str = Field(validation_alias="question.right_answer")
    source: str = Field(validation_alias="question.source")
    void: bool = Field(validation_alias="question.void")
    answer: str | None = Field(None, validation_alias="answer.text")
    right: bool | None = Field(None, validation_alias="answer.right")
    points: Points | None = Field(None, validation_alias="answer.points")
    elapsed: int | None = Field(None, validation_alias="answer.elapsed", description="In ms.")


class RoundPage(Schema):
    round: RoundSummary
    standings: list[StandingLine]
    teams: list[TeamLine]
    questions: list[MarkedQuestion] | None = Field(description="Null unless the caller played.")
