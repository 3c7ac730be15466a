import re

import pytest
from django.urls import URLResolver, get_resolver, resolve

from .accessibility import SMALL_WINDOWS, assert_accessible, assert_reflows, preload_axe
from .tour import Tour

NOT_ON_THE_TOUR = {
    "for programs": r"api/.*|_allauth/.*|healthz|metrics|.*/stamp",
    "files": r".*\.(ico|js|svg|phhs?|xlsx|zip)|.*/download/|quizzes/(pictures|clips)/.*|static/.*",
    "a picture": r"logo",
    "only redirect": r"accounts/|join|stats/me/|.*/latest/",
    "forms": r"language/|quizzes/(upload/.*|sample)",
    "buttons": r"quizzes/.*/(host|share|round|move|duplicate|delete|columns|<int:index>)",
    "a group's buttons": r"(groups|assignments)/.*/(host|change|delete)",
    "the same page, with a slash": r"r/<str:code>/report/",
    "checked by the tests of each game": r"r/<str:code>(/|/screen|/cohost|/invite)?",
    "with a provider, in test_office.py": r"accounts/oidc/.*",
    "by kind of screen, not by model": r"admin/.*",
}


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_every_page_outside_a_room_is_accessible(new_site, open_browser):
    tour, problems = Tour(new_site(start=False), open_browser), []
    preload_axe(tour.phone.context)
    # Checking reflow then takes one resize fewer.
    tour.page.set_viewport_size(SMALL_WINDOWS["320 px"])
    for state in tour:
        for check in (assert_accessible, assert_reflows):
            try:
                check(tour.page)
            except AssertionError as problem:
                problems.append(f"{state}: {problem}")
    for state in tour.in_languages("de", "fr"):
        try:
            assert_reflows(tour.page)
        except AssertionError as problem:
            problems.append(f"{state}: {problem}")
    assert not problems, "\n\n".join(problems)

    unseen = set(routes(get_resolver().url_patterns)) - {resolve(path).route for path in tour.shown}
    exempt = re.compile("|".join(NOT_ON_THE_TOUR.values()))
    assert [route for route in unseen if not exempt.fullmatch(route)] == [], "Add them to tour.py."


def test_the_checks_notice_faults(open_browser):
    page = open_browser("about:blank").page
    page.set_content("""<meta name="viewport" content="width=device-width">
        <meta name="color-scheme" content="light dark">
        <h1 style="width: 330px; color: #222; background: Canvas">Wide and dark</h1>""")
    with pytest.raises(AssertionError, match="In dark, color-contrast at h1"):
        assert_accessible(page)
    with pytest.raises(AssertionError, match="sideways at 320 px: <h1"):
        assert_reflows(page)
