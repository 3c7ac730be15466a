"""What teams are called."""

import itertools
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext, gettext_lazy

from accounts.names import fold
from games.contract import Refusal

from .wording import cleaned_name

# Translators: names for teams, one word each.
FRIENDLY = gettext_lazy(
    "Flamingos Dolphins Bees Turtles Octopuses Whales Lions Geckos Foxes Penguins Otters Pandas"
    " Owls Tigers Seals Badgers Koalas Falcons Llamas Hedgehogs"
)


def checked(wanted: Sequence[str]) -> list[str]:
    """As they are stored. The rules are those of a player's name, and no two may be alike."""
    names: dict[str, str] = {}
    for name in map(cleaned_name, wanted):
        if fold(name) in names:
            raise Refusal("name_taken", "team_name_taken", name=name)
        names[fold(name)] = name
    return list(names.values())


def completed(given: Sequence[str], so_far: Sequence[str]) -> list[str]:
    """A name for each of `so_far`: the given one, or else its own, or else a friendly one."""
    taken = set(map(fold, given))
    kept = []
    for name in so_far[len(given) :]:
        kept.append("" if fold(name) in taken else name)
        taken.add(fold(name))
    names = [*given, *kept]
    for position, name in enumerate(names):
        if not name:
            names[position] = next(new for new in _friendly(position) if fold(new) not in taken)
            taken.add(fold(names[position]))
    return names


def _friendly(position: int) -> Iterator[str]:
    """From a team's own position on, since earlier ones may be in use in another language."""
    names = FRIENDLY.split()
    yield from names[position:]
    for number in itertools.count(max(position, len(names)) + 1):
        yield gettext("Team %(number)s") % {"number": number}
