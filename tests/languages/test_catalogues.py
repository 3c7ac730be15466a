"""If one of these fails, see "Translate" in CONTRIBUTING.md."""

import ast
import gettext
import re

import pytest
from django.conf import settings

from .catalogues import CATALOGUES, CHECKOUT, SOURCES, compile_to, extract, lacking, merged, run

pytestmark = pytest.mark.once

each_catalogue = pytest.mark.parametrize(
    "catalogue", CATALOGUES, ids=lambda path: f"{path.parts[-3]}/{path.stem}"
)
PLACEHOLDER_OR_TAG = re.compile(r"%(?:\(\w+\))?\d*[a-zA-Z%]|\{\w+\}|<[^>]+>")
MARKED_IN_SCRIPT = re.compile(r'gettext\(\s*("(?:[^"\\]|\\.)*")')
MARKED_IN_F_STRING = re.compile(r"\{[^}]*(\b_|gettext\w*)\(")


def entries(compiled):
    with compiled.open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


def test_every_language_has_both_catalogues():
    languages = {code for code, _ in settings.LANGUAGES} - {settings.LANGUAGE_CODE}
    assert {(path.parts[-3], path.stem) for path in CATALOGUES} == {
        (language, domain) for language in languages for domain in ("django", "djangojs")
    }


def test_every_string_in_the_source_is_translated(tmp_path):
    templates = extract(tmp_path)
    assert "".join(lacking(merged(path, templates[path.stem])) for path in CATALOGUES) == ""

    extracted = run("msgcat", "--no-wrap", templates["djangojs"])
    scripts = "".join(path.read_text() for path in CHECKOUT.glob("static/**/*.js"))
    marked = MARKED_IN_SCRIPT.findall(scripts)
    assert marked
    assert [text for text in marked if not re.search(f"msg\\w+ {re.escape(text)}", extracted)] == []


def test_no_string_hides_from_xgettext_in_an_f_string():
    modules = [path for source in SOURCES for path in (CHECKOUT / source).rglob("*.py")]
    nodes = (node for path in modules for node in ast.walk(ast.parse(path.read_bytes())))
    f_strings = [ast.unparse(node) for node in nodes if isinstance(node, ast.JoinedStr)]
    assert list(filter(MARKED_IN_F_STRING.search, f_strings)) == []


@each_catalogue
def test_the_compiled_catalogue_is_current(catalogue, tmp_path):
    compile_to(tmp_path / "fresh.mo", catalogue)
    assert entries(catalogue.with_suffix(".mo")) == entries(tmp_path / "fresh.mo")


@each_catalogue
def test_a_translation_keeps_its_placeholders_and_markup(catalogue):
    def kept(text):
        return sorted(PLACEHOLDER_OR_TAG.findall(text))

    for entry in run("msgcat", "--no-wrap", catalogue).split("\n\n")[1:]:
        english, *translations = re.split(r"^msgstr\S*", entry[entry.index("msgid ") :], flags=re.M)
        allowed = [kept(form) for form in english.split("\nmsgid_plural ")]
        assert all(kept(translation) in allowed for translation in translations), entry
