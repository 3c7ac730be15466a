"""Refusals in words."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import clean_name
from games.contract import GAMES, Refusal

REFUSALS = {
    "explained": "%(text)s",
    # Frames
    "not_text": _("Send frames as JSON text, not as binary."),
    "frame_too_large": _("A frame may be at most %(limit)d bytes."),
    "malformed": _("That frame cannot be read: %(cause)s"),
    "listen_only": _("This socket takes no commands."),
    "rate_limited": _("Too fast: at most %(limit)d frames a second."),
    "flooding": _("This connection sent far more than %(limit)d frames a second."),
    "id_reused": _("That id was already used for another command."),
    "retry": _("The site could not save that just now. Send it again."),
    "server_error": _("Something went wrong on the server, and nothing was changed."),
    "restarting": _("The site is restarting. The game goes on when it is back."),
    # Getting in
    "no_such_room": _("No room has that code."),
    "no_such_game": _("The game must be one of: %(games)s."),
    "wrong_codes": _("More than %(limit)d wrong codes in a minute. Wait %(retry_after)d s."),
    "room_closed": _("This room has closed."),
    "game_is_off": _("This site no longer offers this room's game."),
    "room_broken": _("This room's game has failed. The host or staff can restart it."),
    "login_required": _("This room is for people with an account."),
    "login_ended": _("Your login has ended. Log in again."),
    "banned": _("You have been banned from this site."),
    "kicked_by_host": _("The host removed you from this room."),
    "kicked_by_staff": _("The site's staff removed you from this room."),
    "name_required": _("Give a name or log in first."),
    "account_required": _("You need an account to play here."),
    "account_to_host": _("You need an account to host on this site."),
    "not_approved": _("Hosts on this site are approved by its staff. Ask them to approve you."),
    "only_a_pass": _("A group’s pass is not for that. Leave it first, at the top of the page."),
    "members_only": _("This is for the members of a group. Use your pass, or ask its leader."),
    "listed_name": _("%(name)s is in this group. If that is you, ask its leader for a pass."),
    "not_your_group": _("You lead no such group, or it is archived."),
    "group_in_public": _("A group’s room cannot be listed on the front page."),
    "locked": _("The host has locked this room."),
    "room_full": _("This room is full: it holds %(limit)d players."),
    "too_many_rooms": _("You can host %(limit)d open rooms at a time. Close one first."),
    "name_taken": _("Someone in this room is already called %(name)s. Choose another name."),
    "name_taken_by_absentee": _(
        "%(name)s is in this room, but away. If that is you, ask the host for your seat. "
        "If not, choose another name."
    ),
    "already_playing": _("You already have a seat in this room."),
    "seat_not_free": _("That seat does not belong to a guest who is away."),
    "hand_over_later": _("A seat changes hands only between hands."),
    "no_quick_match": _("That game has no quick match."),
    "search_stopped": _(
        "The search for an opponent has stopped. It goes on only while its page stays open."
    ),
    "already_matched": _("An opponent has already been found."),
    # Playing
    "not_playing": _("Join the game first."),
    "stale_turn": _("That came too late. The game has moved on."),
    "too_late": _("Time was up."),
    "cannot_pause": _("The game cannot be paused just now."),
    "paused": _("The game is paused."),
    "no_such_reaction": _("This room has no such reaction."),
    "not_now": _("Wait until this question is over."),
    "scores_hidden": _("The host has hidden the scores."),
    "other_game": _("That command is for another game than this room is playing."),
    "bad_settings": _("Those settings will not do: %(cause)s"),
    # Running the room
    "host_only": _("Only the host can do that."),
    "permission_needed": _("Your staff account does not have the permission for that."),
    "marks_of_a_group": _("These are the marks of a group that you no longer lead."),
    "ranked_host": _("You played for the rankings in this room, so only staff can delete it."),
    "no_such_player": _("There is no such player in this room."),
    "no_such_claim": _("That person has not asked for a seat."),
    "kick_self": _("You cannot kick yourself. Leave instead."),
    "kick_host": _("Only staff can kick the host."),
    "staff_kick": _("Staff kicked this player, so only staff can undo it."),
    "room_without_host": _("A room without a host stays with its game. Host a room of your own."),
    "cohosts_do_not_play": _("A co-host can see the answers, and so cannot play."),
    "invitation_lapsed": _("That invitation is no longer good. Ask the host for a new link."),
    "no_such_variant": _("The variant must be one of: %(variants)s."),
    # Teams
    "game_without_teams": _("This game is not played in teams."),
    "teams_are_playing": _("Teams can be changed in the lobby, between rounds."),
    "paper_in_teams": _("A table on paper needs “One phone a table”, or no teams."),
    "no_picking": _("Players do not pick their teams in this room."),
    "no_such_team": _("There is no such team in this room."),
    "more_names_than_teams": _("There are more names than the %(count)d teams."),
    "team_name_taken": _("Another team is already called %(name)s."),
}


def explain(refusal: Refusal, game: str | None = None) -> str:
    game = refusal.game or game
    own = GAMES[game].refusals if game else {}
    # A reason that is in neither list is itself a sentence, as those about a question are.
    wording = own.get(refusal.reason) or REFUSALS.get(refusal.reason) or gettext(refusal.reason)
    sentence = str(wording) % refusal.details
    if note := refusal.details.get("note"):
        return gettext("%(sentence)s Reason: %(note)s") % {"sentence": sentence, "note": note}
    return sentence


@contextmanager
def worded_by(game: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.game = refusal.game or game
        raise


def cleaned_name(name: str) -> str:
    """The name as it is stored. Raises a Refusal that says what is wrong with it."""
    try:
        return clean_name(name)
    except ValidationError as error:
        raise refusal_for(error, "invalid") from error


def refusal_for(error: ValidationError, code: str) -> Refusal:
    """Worded only in `explain`, because the writer's thread does not know who will read it."""
    return Refusal(code, "explained", text=_first_message(error))


_first_message = lazy(lambda error: error.messages[0], str)
