import re
import subprocess
import sys

import pytest
import requests

from tests.support.site import CHECKOUT

pytestmark = pytest.mark.once

DRAW_ADMIN = """
from django.template.loader import render_to_string
print(render_to_string("admin/base_site.html"))
"""


def python(*args):
    subprocess.run([sys.executable, "-m", *map(str, args)], check=True)


@pytest.fixture
def installed(tmp_path):
    """The wheel, installed without the network: it borrows this environment's dependencies."""
    python("build", "--wheel", "--no-isolation", "--outdir", tmp_path, CHECKOUT)
    (wheel,) = tmp_path.glob("*.whl")
    python("pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "lib", wheel)
    return tmp_path / "lib"


def files(root, pattern):
    return {path.relative_to(root) for path in root.glob(pattern)}


def test_the_wheel_serves_the_site_from_outside_the_checkout(installed, new_site):
    program = [str(installed / "bin" / "triviasite")]
    site = new_site(env={"PYTHONPATH": str(installed)}, program=program, migrated=False)
    stylesheet = CHECKOUT / "static/dist/front-page.css"

    assert f" {program[0]} serve --lan" in site.log
    assert requests.get(f"{site.url}/accounts/login/").status_code == 200
    linked = re.search(r'href="(/static/[^"]+/front-page.css)"', requests.get(site.url).text)[1]
    assert requests.get(site.url + linked).content == stylesheet.read_bytes()
    spanish = requests.get(site.url, headers={"Accept-Language": "es"})
    assert "Código de sala" in spanish.text
    assert requests.get(f"{site.url}/manual/guides/pictures/host.webp").status_code == 200
    admin = site.manage("shell", "-c", DRAW_ADMIN).stdout
    assert admin.count("css/admin.css") == 1
    for pattern in ["games/**/*.toml", "games/*/migrations/*.py", "accounts/migrations/*.py"]:
        assert files(installed, pattern) == files(CHECKOUT, pattern) != set()
