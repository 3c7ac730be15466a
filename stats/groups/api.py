"""Groups for programs, and the markbook as a file."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.text import slugify
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status
from ninja.responses import codes_4xx

from accounts import guests
from accounts.api import AUTH, Tokens, caller
from accounts.errors import ApiError, Error
from accounts.models import User
from accounts.rate_limits import count_arrival
from games.contract import Refusal
from games.groups.models import Group
from games.rooms.permissions import check_may_host

from ..report import files
from ..report.api import CSV, XLSX, download, limit_large_files, serving
from . import members
from .markbook import Cell, Markbook
from .member_views import NO_SUCH_PASS, holder_of

router = Router(tags=["groups"], auth=AUTH)


class NewMembers(Schema):
    members: list[str] = []


class NewGroup(NewMembers):
    name: str = Field(max_length=80, pattern=r"^[^\x00-\x1f]*\S[^\x00-\x1f]*$")


class Pass(Schema):
    key: str = Field(alias="pass")


class Listed(Schema):
    id: int
    name: str
    key: str | None = Field(alias="pass", description="Null for someone with a login of their own.")


class Register(Schema):
    id: int
    name: str
    members: list[Listed]


@router.post("/groups", response={201: Register, codes_4xx: Error}, by_alias=True)
def create_group(request: HttpRequest, body: NewGroup) -> Status[dict[str, Any]]:
    """The caller, who needs an account, is its leader."""
    if caller(request).guest:
        raise Refusal("forbidden", "account_required")
    check_may_host(caller(request))
    leader = User.objects.get(pk=caller(request).user_id)
    return Status(201, _register(members.create_group(leader, body.name.strip(), body.members)))


@router.get("/groups/{int:id}", response={200: Register, codes_4xx: Error}, by_alias=True)
def get_group(request: HttpRequest, id: int) -> dict[str, Any]:
    return _register(_led(request, id))


@router.post("/groups/{int:id}/members", response={200: Register, codes_4xx: Error}, by_alias=True)
def add_members(request: HttpRequest, id: int, body: NewMembers) -> dict[str, Any]:
    """Names that are on the list already are passed over."""
    members.add(group := _led(request, id), body.members)
    return _register(group)


@router.delete("/groups/{int:id}", response={204: None, codes_4xx: Error})
def delete_group(request: HttpRequest, id: int) -> Status[None]:
    """With its passes, its assignments and all its results."""
    members.delete_group(_led(request, id))
    return Status(204, None)


@router.post("/passes", auth=None, response={200: Tokens, codes_4xx: Error})
def use_pass(request: HttpRequest, body: Pass) -> dict[str, str]:
    """Be the member whose pass this is."""
    if not (member := holder_of(body.key)):
        raise ApiError(403, "forbidden", _(NO_SUCH_PASS))
    count_arrival(request)
    return guests.open_session(member.user).tokens


@router.get("/groups/{int:id}/results.csv", **serving(CSV))
def results_csv(request: HttpRequest, id: int, bom: bool = False) -> HttpResponse:
    """A row a member, in percent right. Excel needs `bom`, which trips other programs up."""
    group = _led(request, id)
    table = _table("Marks", Markbook(group), attrgetter("percent"))
    return download(
        _file_name(group, "csv"), CSV, files.as_csv(table, "utf-8-sig" if bom else "utf-8")
    )


@router.get("/groups/{int:id}/results.xlsx", **serving(XLSX))
def results_workbook(request: HttpRequest, id: int) -> HttpResponse:
    """The same, and a sheet of what is missing, late or unfinished."""
    book = Markbook(group := _led(request, id))
    limit_large_files(request)
    tables = [
        _table("Marks", book, attrgetter("percent")),
        _table("Status", book, attrgetter("state")),
    ]
    return download(_file_name(group, "xlsx"), XLSX, files.as_workbook(tables))


def _led(request: HttpRequest, id: int) -> Group:
    group = get_object_or_404(Group.objects.led_by(caller(request).user_id), pk=id)
    check_may_host(caller(request))
    return group


def _register(group: Group) -> dict[str, Any]:
    rows = group.memberships.order_by("pk").values_list("pk", "name", "user__pass_key")
    listed = [{"id": id, "name": name, "pass": key} for id, name, key in rows]
    return {"id": group.pk, "name": group.name, "members": listed}


def _table(title: str, book: Markbook, show: Callable[[Cell], files.Value]) -> files.Table:
    columns = [f"{each.when:%Y-%m-%d} {each.title} ({each.code})" for each in book.columns]
    rows = ([line.member.name, *map(show, line.cells)] for line in book.lines)
    return files.Table(title, ["name", *columns], rows)


def _file_name(group: Group, extension: str) -> str:
    return f"{slugify(group.name, allow_unicode=True) or 'results'}.{extension}"
