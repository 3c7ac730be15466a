from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from .api import api
from .health import healthz
from .metrics import metrics

admin.site.site_header = admin.site.site_title = "Triviasite"

handler429 = "accounts.views.too_many_requests"

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("games.live.urls")),
    path("stats/", include("stats.urls")),
    path("", include("stats.report.urls")),
    path("favicon.ico", RedirectView.as_view(url="/static/icon.svg")),
    path("", include("games.sos.urls")),
    path("quizzes/", include("games.quizzes.editor.urls")),
    path("", include("games.poker.urls")),
    path("", include("games.chips.urls")),
    path("healthz", healthz),
    path("metrics", metrics),
    path(
        "jsi18n.js",
        cache_control(max_age=600)(JavaScriptCatalog.as_view(packages=["triviasite"])),
        name="javascript-catalog",
    ),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
]
