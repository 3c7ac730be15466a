"""Scripted players, one module a game. Every fault strikes a table of each."""

from .poker import PokerTable
from .poker_nights import HomeGame, Tournament
from .pub_night import PubNight
from .sos import SosTable
from .trivia import TriviaTable

TABLES = [TriviaTable, SosTable, PokerTable]
# A tournament waits ten seconds between hands, which is too long to repeat for every fault in CI.
EVERY_MODE = [*TABLES, HomeGame, Tournament, PubNight]
