"""If one of these fails, see "Translate" in CONTRIBUTING.md."""

import ast
import re

import pytest
from django.conf import settings

from .catalogues import CATALOGUES, CHECKOUT, SOURCES

pytestmark = pytest.mark.once

MARKED_IN_F_STRING = re.compile(r"\{[^}]*(\b_|gettext\w*)\(")


def test_every_language_has_both_catalogues():
    languages = {code for code, _ in settings.LANGUAGES} - {settings.LANGUAGE_CODE}
    assert {(path.parts[-3], path.stem) for path in CATALOGUES} == {
        (language, domain) for language in languages for domain in ("django", "djangojs")
    }


def test_no_string_hides_from_xgettext_in_an_f_string():
    modules = [path for source in SOURCES for path in (CHECKOUT / source).rglob("*.py")]
    nodes = (node for path in modules for node in ast.walk(ast.parse(path.read_bytes())))
    f_strings = [ast.unparse(node) for node in nodes if isinstance(node, ast.JoinedStr)]
    assert list(filter(MARKED_IN_F_STRING.search, f_strings)) == []
