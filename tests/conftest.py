import functools
import os
from contextlib import ExitStack

import pytest
from django.utils import translation

from games.rooms.engine.queue import RoomQueue
from tests.support.chromium import find_chromium, launch
from tests.support.site import Site
from triviasite.server import process

IN_CI = os.environ.get("CI") == "true"
ON_CLUSTER = bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))


def pytest_configure():
    process.collect_garbage_rarely()


@pytest.fixture
def server():
    """What sites serve with. The mark `on_both_servers` runs a test on Uvicorn too."""
    return "daphne"


def pytest_generate_tests(metafunc):
    # One size is enough for the second server; a single test tries it on the other.
    wanted = metafunc.definition.get_closest_marker("on_both_servers")
    needs_cluster = metafunc.definition.get_closest_marker("cluster")
    if wanted and "server" in metafunc.fixturenames and not (ON_CLUSTER or needs_cluster):
        metafunc.parametrize("server", ["daphne", "uvicorn"])


@pytest.fixture(scope="session")
def shared_sites(tmp_path_factory):
    with ExitStack() as sites:
        yield functools.cache(
            lambda server: sites.enter_context(
                Site(tmp_path_factory.mktemp("shared"), args=["--server", server])
            )
        )


@pytest.fixture
def site(shared_sites, server):
    """A running site that other tests use too. A traceback in its log fails the test."""
    shared_site = shared_sites(server)
    already_logged = len(shared_site.log)
    yield shared_site
    shared_site.closing.close()
    logged = shared_site.log[already_logged:]
    if "Traceback (most recent call last)" in logged:
        pytest.fail(f"The server logged a traceback:\n{logged}", pytrace=False)


@pytest.fixture
def new_site(tmp_path, server):
    """Makes running sites, with `Site`'s options, for a test that kills or configures its own."""
    with ExitStack() as sites:

        def new_site(*args, start=True, **options):
            site = Site(tmp_path, *args, **options)
            site.args += ["--server", server]
            sites.callback(site.close)
            sites.callback(lambda: print(site.log))  # pytest shows it if the test fails.
            return site.start() if start else site

        yield new_site


# While Playwright is open an event loop runs in this thread, and Django's ORM and async_to_sync
# refuse to work beside one. So it must close before another module's tests begin.
@pytest.fixture(scope="module")
def chromium():
    program = find_chromium() or pytest.skip("No Chromium; TRIVIASITE_CHROMIUM can name one.")
    with launch(program) as browser:
        yield browser


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if _is_for_other_size(item)])
    items[:] = [item for item in items if not _is_for_other_size(item)]
    # A shared site ticks from its first test to the end of the run, so its modules come last.
    sharing = {item.path for item in items if "shared_sites" in item.fixturenames}
    items.sort(key=lambda item: item.path in sharing)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _without_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _without_skips_in_ci((yield))


def _is_for_other_size(item):
    if item.get_closest_marker("cluster"):
        return not ON_CLUSTER
    return ON_CLUSTER and (item.get_closest_marker("once") or not _may_store_anything(item))


def _may_store_anything(item):
    """A test with no database, site or folder for one would do just the same a second time."""
    needs = {"db", "transactional_db", "shared_sites", "tmp_path_factory", "client", "settings"}
    return bool(needs & set(item.fixturenames) or item.get_closest_marker("django_db"))


def _without_skips_in_ci(report):
    if IN_CI and report.skipped and not hasattr(report, "wasxfail"):
        *_, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"CI skips nothing. {reason}"
    return report


@pytest.fixture(autouse=True)
def _english_again():
    """A request through Django's client leaves its language active on the test's thread."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _healthy_again():
    """A process remembers for some seconds that its database failed, which `/healthz` reports."""
    yield
    RoomQueue.failing_until = 0
