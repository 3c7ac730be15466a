"""An author's pictures and clips. Each is stored once it is chosen, so that a draft can keep it."""

from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from .. import clips, pictures, quota
from ..models import Picture
from .decorators import AuthorRequest, for_hosts, heavy
from .responses import problem


@for_hosts
@require_POST
@heavy
def upload_picture(request: AuthorRequest) -> HttpResponse:
    file = request.FILES.get("file")
    try:
        return JsonResponse({"picture": pictures.store(request.user, file.read() if file else b"")})
    except (pictures.BadPicture, quota.Full) as error:
        return problem(request, str(error))


@for_hosts
@require_POST
@heavy
def upload_clip(request: AuthorRequest) -> HttpResponse:
    file = request.FILES.get("file")
    try:
        return JsonResponse({"clip": clips.store(request.user, file.chunks() if file else ()).pk})
    except (clips.BadClip, quota.Full) as error:
        return problem(request, str(error))


@for_hosts
@require_safe
def picture(request: AuthorRequest, picture_id: str) -> HttpResponse:
    get_object_or_404(Picture.objects.only("pk"), pk=picture_id, owner=request.user)
    return pictures.response(picture_id)


@for_hosts
@require_safe
def clip(request: AuthorRequest, clip_id: str) -> HttpResponseBase:
    return clips.response(request, get_object_or_404(request.user.clips, pk=clip_id))
