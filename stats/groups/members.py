"""Changes to a group's register, and the end of a group."""

from collections.abc import Iterable, Sequence
from functools import partial

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import guests
from accounts.models import User
from accounts.names import clean_name, outline_of
from accounts.personal_data import delete_account
from games.assignments.marking import count_the_best
from games.groups.models import Group, Membership
from games.rooms import codes
from games.rooms.actions.account_changes import anonymise
from games.rooms.commands import Close, Relisted
from games.rooms.engine.queue import visit
from games.rooms.models import Member
from games.rounds.models import Participant
from games.rounds.personal_data import erase

# A register has whole names, which are longer than nicknames.
MAX_NAME_LENGTH = 60


@transaction.atomic
def create_group(leader: User, name: str, names: Sequence[str]) -> Group:
    check_may_lead_another(leader)
    group = leader.led_groups.create(name=name)
    add(group, names)
    return group


def check_may_lead_another(leader: User) -> None:
    if leader.led_groups.count() >= settings.MAX_LED_GROUPS:
        message = _("%(name)s leads %(limit)d groups, which is the most that anyone can.")
        raise ValidationError(message % {"name": leader.name, "limit": settings.MAX_LED_GROUPS})


@transaction.atomic
def add(group: Group, names: Sequence[str]) -> list[Membership]:
    """Each with a pass. Those who are on the list already are passed over."""
    _lock(group)
    listed = set(group.memberships.values_list("outline", flat=True))
    _check_size(len(names))
    new = {key: name for key, name in _by_outline(names).items() if key not in listed}
    _check_size(len(listed) + len(new))
    users = User.objects.bulk_create(map(_pass_holder, new.values()))
    return Membership.objects.bulk_create(
        Membership(group=group, user=user, name=user.nickname, outline=outline)
        for outline, user in zip(new, users, strict=True)
    )


@transaction.atomic
def join(group: Group, account: User, name: str) -> Membership:
    _lock(group)
    if listed := group.memberships.filter(user=account).first():
        return listed
    _check_size(group.memberships.count() + 1)
    return group.memberships.create(user=account, name=_free_name(group, name))


@transaction.atomic
def update(member: Membership, name: str, extra_time: float) -> None:
    _lock(member.group)
    member.name, member.extra_time = _free_name(member.group, name, member), extra_time
    member.save()
    member.results.update(name=member.name)
    _attempts_of(member).update(name=member.name)
    User.objects.filter(pk=member.user_id, pass_key__isnull=False).update(nickname=member.name)


@transaction.atomic
def renew_pass(member: Membership) -> None:
    """The old one stops working, and so does every login that was made with it."""
    user = member.user
    if user.pass_key:
        user.pass_key = codes.new_code(codes.PASS_LENGTH)
        user.set_unusable_password()
        user.save()
    else:
        # A guest who added themselves has a login of their own, which a leader must not hold.
        member.user = _pass_holder(member.name)
        member.user.save()
        member.save()
        _tell_rooms(member.group, user, member.user)


@transaction.atomic
def merge(member: Membership, into: Membership) -> None:
    """Two lines of one person. If just one of them has an account, that is what stays."""
    kept, spare = sorted((into.user, member.user), key=lambda user: user.is_guest)
    _attempts_of(member).update(name=into.name)
    for rows in (member.results, member.attempts, member.extensions):
        rows.update(membership=into)
    member.delete()
    into.user = kept
    into.save()
    count_the_best(into.attempts.all())
    _tell_rooms(into.group, spare, kept)
    if spare.pass_key:
        spare.pass_key = None
        spare.save()
        spare.merged_guests.update(merged_into=kept)
        guests.merge(spare, kept)


@transaction.atomic
def remove(member: Membership) -> None:
    """With their homework. Their lines in games stay, nameless, so that the places add up."""
    member.attempts.all().erase()
    anonymise(Member.objects.filter(results__membership=member, room__closed_at__isnull=False))
    erase(member.results.all())
    member.delete()
    _delete_passes([member.user])
    _tell_rooms(member.group, member.user, None)


def delete_group(group: Group) -> None:
    # Closing a room stores its last round, so it comes first.
    visit(group.rooms.open(), Close())
    with transaction.atomic():
        users = [member.user for member in group.memberships.select_related("user")]
        anonymise(Member.objects.filter(room__group=group, room__closed_at__isnull=False))
        # A game that was only matched to it is still its host's.
        group.rounds.filter(room__isnull=False, room__group=None).update(group=None)
        group.delete()
        _delete_passes(users)


def _tell_rooms(group: Group, user: User, successor: User | None) -> None:
    news = Relisted(user.pk, successor.pk if successor else None)
    transaction.on_commit(partial(visit, group.rooms.filter(members__user=user), news))


def _attempts_of(member: Membership) -> QuerySet[Participant]:
    return Participant.objects.filter(attempt__membership=member)


def _delete_passes(users: Iterable[User]) -> None:
    for user in users:
        if user.pass_key:
            delete_account(user)


def _pass_holder(name: str) -> User:
    user = guests.new_guest(name)
    user.pass_key = codes.new_code(codes.PASS_LENGTH)
    return user


def _by_outline(names: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in map(_cleaned, names):
        if outline_of(name) in found:
            message = _("“%s” is there twice. If they are two people, add an initial to one.")
            raise ValidationError(message % name)
        found[outline_of(name)] = name
    return found


def _free_name(group: Group, raw: str, owner: Membership | None = None) -> str:
    namesake = group.namesake_of(name := _cleaned(raw))
    if namesake and namesake != owner:
        message = _("“%s” is in this group already. Add an initial. A leader can merge the two.")
        raise ValidationError(message % namesake.name)
    return name


def _cleaned(name: str) -> str:
    try:
        return clean_name(name, MAX_NAME_LENGTH)
    except ValidationError as error:
        raise ValidationError(f"{name[:MAX_NAME_LENGTH]!r}: {error.messages[0]}") from None


def _check_size(members: int) -> None:
    if members > settings.MAX_GROUP_MEMBERS:
        raise ValidationError(
            _("A group can have at most %d members.") % settings.MAX_GROUP_MEMBERS
        )


def _lock(group: Group) -> None:
    Group.objects.select_for_update(no_key=True).get(pk=group.pk)
