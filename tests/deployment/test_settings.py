import os
import re
import subprocess

import pytest

from tests.support.site import CHECKOUT, MANAGE_PY

pytestmark = pytest.mark.once


def test_the_deployment_checks_are_clean_with_an_https_address():
    command = [*MANAGE_PY, "check", "--deploy", "--fail-level=WARNING"]
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "triviasite.settings",
        "TRIVIASITE_PUBLIC_URL": "https://quiz.example",
    }
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert "no issues (2 silenced)" in result.stdout, result.stderr


def test_every_variable_is_on_the_operators_page():
    sources = [*(CHECKOUT / "triviasite/settings").glob("*.py"), CHECKOUT / "docker-compose.yml"]
    text = "".join(source.read_text("utf-8") for source in sources)
    read = set(re.findall(r'(?:"|\$\{)(TRIVIASITE_\w+)', text))
    page = (CHECKOUT / "docs/operating.md").read_text("utf-8")
    assert "TRIVIASITE_DATA_DIR" in read
    assert read - set(re.findall(r"^\| `(\w+)`", page, re.MULTILINE)) == set()


def test_every_example_for_composes_env_file_is_in_single_quotes():
    """Compose would expand a $ in any other value, and people copy examples."""
    pages = [CHECKOUT / "README.md", *(CHECKOUT / "docs").rglob("*.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    values = re.findall(r"^TRIVIASITE_\w+=(\S+)$", text, re.MULTILINE)
    assert values
    assert [value for value in values if not re.fullmatch("'.*'", value)] == []
