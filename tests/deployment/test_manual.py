import re
from urllib.parse import urljoin

import pytest

from tests.support.site import CHECKOUT

pytestmark = pytest.mark.once

DOCS = CHECKOUT / "docs"


def test_every_page_is_served_and_reached_from_the_index_and_every_link_lands(client):
    pages, links = {}, {"/manual/index.md"}
    while waiting := {link.partition("#")[0] for link in links} - pages.keys():
        reply = client.get(path := waiting.pop())
        assert reply.status_code == 200, path
        pages[path] = "" if reply.streaming else reply.text.partition("<article")[2]
        found = re.findall(r'(?:href|src)="(?!\w+:|/)([^"]+)"', pages[path])
        links |= {urljoin(path, each) for each in found}
    files = {f"/manual/{each.relative_to(DOCS).as_posix()}" for each in DOCS.rglob("*.*")}
    assert pages.keys() == {each for each in files if "__pycache__" not in each}
    anchors = [link.split("#") for link in links if "#" in link]
    assert [each for each in anchors if f'id="{each[1]}"' not in pages[each[0]]] == []
    assert client.get("/manual/../pyproject.toml").status_code == 404


@pytest.mark.parametrize("name", ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"])
def test_the_files_beside_the_manual_link_to_pages_that_exist(name):
    links = re.findall(r"\]\((?!\w+:|#)([^)#]+)", (CHECKOUT / name).read_text("utf-8"))
    assert links
    assert [each for each in links if not (CHECKOUT / each).exists()] == []
