from django.conf import settings
from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog, set_language

from .api import api
from .monitoring import healthz, metrics

admin.site.site_header = admin.site.site_title = "Triviasite"

handler429 = "accounts.views.too_many_requests"

# Its address names its language and its version, so a browser never has to ask again.
for_ever = cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
catalog = for_ever(JavaScriptCatalog.as_view(packages=["triviasite"]))

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("games.live.urls")),
    path("stats/", include("stats.urls")),
    path("", include("stats.report.urls")),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}icon.svg")),
    path("", include("games.sos.urls")),
    path("quizzes/", include("games.quizzes.editor.urls")),
    path("", include("games.poker.urls")),
    path("", include("games.chips.urls")),
    path("healthz", healthz),
    path("metrics", metrics),
    path("language/", set_language, name="set_language"),
    *i18n_patterns(path(f"words-{settings.STATIC_VERSION}.js", catalog, name="javascript-catalog")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
]
