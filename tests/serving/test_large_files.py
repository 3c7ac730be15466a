"""Large uploads and downloads pass through the disk, on either server."""

import re
from pathlib import Path
from random import Random

import pytest
import requests

from games.questions import Item
from games.quizzes import formats
from games.quizzes.formats import zips
from tests.quizzes.files.support import unpack
from tests.serving import awkward_site
from tests.sockets.test_repeated_forms import Browser

pytestmark = [
    pytest.mark.on_both_servers,
    pytest.mark.once,
    pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="It reads Linux's figures."),
]


def peak_memory(site):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])


def test_a_large_file_goes_up_and_down_without_being_held_in_memory(new_site):
    site, size = new_site(**awkward_site.OPTIONS), awkward_site.DOWNLOAD_BYTES
    browser = Browser(site)
    browser.register()
    parts = unpack(formats.archive("T", [Item(text="Q?", choices=("a", "b"), correct=(0,))], {}))
    archive = zips.pack(parts | {"pictures/unused": Random(1).randbytes(size)})
    form = browser.form("/quizzes/import")
    # Hashing the password may have set the peak so far. This resets it.
    Path(f"/proc/{site.process.pid}/clear_refs").write_text("5")
    before = peak_memory(site)

    address = f"{site.url}/quizzes/upload/questions"
    assert "Q?" in browser.session.post(address, form, files={"file": archive}).text
    assert len(requests.get(f"{site.url}/download").content) == size
    assert peak_memory(site) - before < size / 2
