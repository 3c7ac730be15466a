import mimetypes

from django.conf import settings
from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.contrib.staticfiles.views import serve
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog, set_language

from . import manual, views
from .api import api
from .monitoring import healthz, metrics

admin.site.site_header = admin.site.site_title = settings.SITE_NAME

handler429 = "accounts.views.too_many_requests"

# These addresses name their version, so browsers and `SharedCache` may keep them for a year.
YEAR = 365 * 24 * 3600
for_ever = cache_control(public=True, max_age=YEAR, s_maxage=YEAR, immutable=True)
catalog = for_ever(JavaScriptCatalog.as_view(packages=["triviasite"]))
# On Windows, Python takes these from the registry, where other programs change them.
for ending, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(kind, ending)

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("games.live.urls")),
    path("stats/", include("stats.urls")),
    path("", include("stats.report.urls")),
    path("", include("stats.groups.urls")),
    path("", include("games.assignments.urls")),
    path("favicon.ico", RedirectView.as_view(pattern_name="logo")),
    path("logo", views.logo, name="logo"),
    path("manual/<path:path>", manual.page, name="manual"),
    path("about/", views.about, name="about"),
    path("", include("games.sos.urls")),
    path("quizzes/", include("games.quizzes.editor.urls")),
    path("", include("games.poker.urls")),
    path("", include("games.chips.urls")),
    path("healthz", healthz),
    path("metrics", metrics),
    path("language/", set_language, name="set_language"),
    *i18n_patterns(path(f"words-{settings.STATIC_VERSION}.js", catalog, name="javascript-catalog")),
    # Django calls this view insecure for being slow, which `server/shared_cache.py` mends.
    path(f"{settings.STATIC_URL[1:]}<path:path>", for_ever(serve), {"insecure": True}),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
]
