"""A room's teams: setting them up, and who is in which."""

import heapq
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.utils.translation import gettext, gettext_lazy

from accounts.names import fold, outline_of
from games.contract import Refusal, Teamed

from ..commands import MIN_TEAMS, MovePlayer, PickTeam, RenameTeam, SetUpTeams
from ..engine.batch import RANDOM, Batch
from ..models import Member, Room, Team
from ..refusals import cleaned_name

Teaming = Room.Teaming

# Translators: names for teams, one word each.
FRIENDLY_NAMES = gettext_lazy(
    "Flamingos Dolphins Bees Turtles Octopuses Whales Lions Geckos Foxes Penguins Otters Pandas"
    " Owls Tigers Seals Badgers Koalas Falcons Llamas Hedgehogs"
)


def set_up(batch: Batch, command: SetUpTeams) -> None:
    if not batch.replica.game.has_teams and command.mode != "off":
        raise Refusal("invalid", "game_without_teams")
    _check_in_lobby(batch)
    _keep_teams(batch, _lineup(batch, command))
    batch.update_room(teaming="" if command.mode == "off" else command.mode)
    roster = batch.roster
    # Whoever has left loses their place too, and fills a gap if they come back.
    staying = roster.teams if batch.room.teaming == Teaming.PICK else {}
    places: dict[Member, int | None] = {
        member: None for member in roster.by_id.values() if member.team_id not in staying
    }
    if batch.room.teaming == Teaming.DEALT:
        places.update(_dealt(roster.playing, dict.fromkeys(roster.teams, 0)))
    _place(batch, places)


def rename(batch: Batch, command: RenameTeam) -> None:
    team = _team(batch, command.team)
    others = [other.name for other in batch.roster.teams.values() if other is not team]
    team.name = _checked_names([*others, command.name])[-1]
    team.save(update_fields=["name"])
    batch.update_room(teams_version=batch.version)


def pick(batch: Batch, member: Member, command: PickTeam) -> None:
    if batch.replica.teaming != Teaming.PICK:
        raise Refusal("forbidden", "no_picking")
    _check_in_lobby(batch)
    _place(batch, {member: _team(batch, command.team).pk})


def move(batch: Batch, command: MovePlayer) -> None:
    member = batch.roster.by_id.get(command.player)
    if member is None or not member.playing:
        raise Refusal("invalid", "no_such_player")
    _place(batch, {member: _team(batch, command.team).pk})


def for_newcomer(batch: Batch, member: Member | None) -> int | None:
    """The team to store with someone's seat, so that joining it takes no query of its own."""
    if member and member.team_id:
        return member.team_id
    if not _all_need_a_team(batch):
        return None
    return min(batch.roster.teams, key=batch.roster.team_sizes.__getitem__)


def deal_the_rest(batch: Batch) -> None:
    """Ends every batch, because a round may also begin on a timer."""
    roster = batch.roster
    if roster.team_sizes[None] and _all_need_a_team(batch):
        waiting = [member for member in roster.playing if member.team_id is None]
        _place(batch, _dealt(waiting, {team: roster.team_sizes[team] for team in roster.teams}))


def notices(batch: Batch, members: Iterable[Member]) -> list[Teamed]:
    if not batch.replica.game.has_teams:
        return []
    return [Teamed(member.pk, member.team_id) for member in members]


def _all_need_a_team(batch: Batch) -> bool:
    replica = batch.replica
    if replica.broken or batch.room.closed_at:
        return False
    return replica.teaming == Teaming.DEALT or (
        replica.teaming == Teaming.PICK and replica.underway
    )


def _dealt(members: Sequence[Member], sizes: Mapping[int, int]) -> dict[Member, int]:
    """In random order, each into whichever team is then the smallest."""
    heap = sorted((size, RANDOM.random(), team) for team, size in sizes.items())
    places = {}
    for member in RANDOM.sample(members, len(members)):
        size, lot, places[member] = heap[0]
        heapq.heapreplace(heap, (size + 1, lot, places[member]))
    return places


def _place(batch: Batch, places: Mapping[Member, int | None]) -> None:
    changed = {member: team for member, team in places.items() if member.team_id != team}
    batch.place_in_teams(changed)
    batch.tell(*notices(batch, [member for member in changed if member.playing]))


def _lineup(batch: Batch, command: SetUpTeams) -> list[Team]:
    """The teams asked for, not yet saved. Each position keeps its row, and with it its scores."""
    if command.mode not in ("pick", "dealt"):
        return []
    count = command.count or max(MIN_TEAMS, len(command.names) or len(batch.roster.teams))
    if len(command.names) > count:
        raise Refusal("invalid", "more_names_than_teams", count=count)
    stored = {team.position: team for team in batch.room.teams.all()}
    teams = [stored.get(n) or Team(room=batch.room, position=n) for n in range(count)]
    given = _checked_names(command.names)
    names = completed_names(given, [team.name for team in teams])
    for team, name in zip(teams, names, strict=True):
        team.name, team.retired = name, False
    return teams


def _keep_teams(batch: Batch, teams: Sequence[Team]) -> None:
    batch.room.teams.filter(position__gte=len(teams)).update(retired=True)
    Team.objects.bulk_update([team for team in teams if team.pk], ["name", "retired"])
    Team.objects.bulk_create(team for team in teams if not team.pk)
    batch.roster.teams = {team.pk: team for team in teams}
    batch.update_room(teams_version=batch.version)


def _team(batch: Batch, id: int) -> Team:
    if not batch.replica.teaming or id not in batch.roster.teams:
        raise Refusal("invalid", "no_such_team")
    return batch.roster.teams[id]


def _check_in_lobby(batch: Batch) -> None:
    if batch.replica.underway:
        raise Refusal("wrong_phase", "teams_are_playing")


def _checked_names(wanted: Sequence[str]) -> list[str]:
    """As they are stored. The rules are those of a player's name, and no two may be alike."""
    names: dict[str, str] = {}
    for name in map(cleaned_name, wanted):
        if fold(name) in names or outline_of(name) in map(outline_of, names.values()):
            raise Refusal("name_taken", "team_name_taken", name=name)
        names[fold(name)] = name
    return list(names.values())


def completed_names(given: Sequence[str], so_far: Sequence[str]) -> list[str]:
    """A name for each of `so_far`: the given one, or else its own, or else a friendly one."""
    taken = set(map(fold, given))
    kept = []
    for name in so_far[len(given) :]:
        kept.append("" if fold(name) in taken else name)
        taken.add(fold(name))
    names = [*given, *kept]
    for position, name in enumerate(names):
        if not name:
            names[position] = next(
                new for new in _friendly_names(position) if fold(new) not in taken
            )
            taken.add(fold(names[position]))
    return names


def _friendly_names(position: int) -> Iterator[str]:
    """From a team's own position on, since earlier ones may be in use in another language."""
    names = FRIENDLY_NAMES.split()
    yield from names[position:]
    for number in itertools.count(max(position, len(names)) + 1):
        yield gettext("Team %(number)s") % {"number": number}
