"""What holds across the whole interface, and what the manual says of it."""

import json
import re

import pytest

from tests.support.site import CHECKOUT

from . import surface

pytestmark = pytest.mark.once

DOCS = CHECKOUT / "docs"


def test_each_error_code_has_one_status_which_the_manual_gives():
    page = (DOCS / "reference/protocol.md").read_text("utf-8")
    rows = re.findall(r"^\| ([45]\d\d) \|([^|]*)", page, re.MULTILINE)
    listed = [(code, int(status)) for status, cell in rows for code in re.findall(r"`(\w+)`", cell)]
    assert set(listed) == surface.statuses()
    assert len(dict(listed)) == len(listed)


def test_every_error_code_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in DOCS.rglob("*.md"))
    assert {code for code in surface.error_codes() if f"`{code}`" not in manual} == set()


def test_no_time_is_sent_as_text():
    assert '"format": "date' not in json.dumps([surface.openapi(), surface.interface()])
