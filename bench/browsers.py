"""Real browsers with empty caches, each from a room's link to being seated."""

import time
from statistics import median

import psutil
from playwright.sync_api import Browser

from tests.browser.phone import PHONE
from tests.support.chromium import find_chromium, launch
from tests.support.programs import guest
from tests.support.site import Site

BROWSERS = 7
SLOW_LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}


def real_join(site: Site) -> dict[str, float]:
    """Medians. The first browser is left out, since it finds the process cold."""
    code = guest(site, "Host").open_room(preset="hosted")
    server = psutil.Process(site.process.pid)
    with launch(find_chromium()) as chromium:
        joins = [_join(chromium, site, code, f"Player {n}", server) for n in range(BROWSERS + 1)]
    return {figure: round(median(each[figure] for each in joins[1:])) for figure in joins[0]}


def _join(
    chromium: Browser, site: Site, code: str, name: str, server: psutil.Process
) -> dict[str, float]:
    """The server's time includes what it spends idling meanwhile."""
    with chromium.new_context(**PHONE) as context:
        page, requests, sockets = context.new_page(), [], []
        link = context.new_cdp_session(page)
        link.send("Network.enable")
        link.send("Network.emulateNetworkConditions", SLOW_LINK)
        link.on("Network.responseReceivedExtraInfo", lambda event: requests.append(event))
        page.on("websocket", lambda socket: sockets.append(socket))
        began, cpu = time.perf_counter(), _cpu_ms(server)
        page.goto(f"{site.url}/r/{code}", wait_until="domcontentloaded")
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        page.wait_for_function("() => document.querySelector('#my-name')?.textContent", polling=10)
        return {
            "requests": len(requests),
            "sockets": len(sockets),
            "server_cpu_ms": _cpu_ms(server) - cpu,
            "slow_link_ms": 1000 * (time.perf_counter() - began),
        }


def _cpu_ms(server: psutil.Process) -> float:
    times = server.cpu_times()
    return 1000 * (times.user + times.system)
