"""The site's own face: its logo, and the page with its contact and privacy notice."""

from django.conf import settings
from django.contrib.staticfiles.views import serve
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from .models import Profile


@require_safe
@cache_control(public=True, max_age=300, s_maxage=5)
def logo(request: HttpRequest) -> HttpResponseBase:
    if own := Profile.objects.values_list("logo", flat=True).first():
        return HttpResponse(bytes(own), content_type="image/webp")
    return serve(request, "icon.svg", insecure=True)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    context = {"profile": Profile.objects.defer("logo").first(), "days": settings.KEEP_DAYS}
    return render(request, "about.html", context)
