"""The manual, served by the site itself, so that it fits this version and needs no internet."""

import functools
import re
from pathlib import Path

import markdown
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.static import serve

# To the changelog and the like, which only a checkout has.
LINK_TO_THE_ROOT = re.compile(r"\[([^\]]+)\]\((?:\.\./)+[A-Z]+\.md[^)]*\)")


@require_safe
def page(request: HttpRequest, path: str) -> HttpResponseBase:
    if not (file := _files().get(path)):
        raise Http404
    if file.suffix != ".md":
        return serve(request, path, str(settings.MANUAL_DIR))
    return render(request, "manual.html", _rendered(file))


@functools.cache
def _files() -> dict[str, Path]:
    files = settings.MANUAL_DIR.rglob("*.*")
    return {file.relative_to(settings.MANUAL_DIR).as_posix(): file for file in files}


@functools.cache
def _rendered(file: Path) -> dict[str, str]:
    text = LINK_TO_THE_ROOT.sub(r"\1", file.read_text("utf-8"))
    html = markdown.markdown(text, extensions=["fenced_code", "tables", "toc"])
    # They may scroll sideways, which a keyboard can do only once they have the focus.
    html = re.sub("<(table|pre)>", r'<\1 tabindex="0">', html)
    return {"title": text.partition("\n")[0].removeprefix("# "), "html": html}
