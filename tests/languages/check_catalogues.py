"""The checks that need GNU gettext, which `make lint` runs and `make test` does not.

If one fails, see "Translate" in CONTRIBUTING.md.
"""

import gettext
import re

import pytest

from .catalogues import CATALOGUES, CHECKOUT, compile_to, extract, lacking, merged, run

each_catalogue = pytest.mark.parametrize(
    "catalogue", CATALOGUES, ids=lambda path: f"{path.parts[-3]}/{path.stem}"
)
PLACEHOLDER_OR_TAG = re.compile(r"%(?:\(\w+\))?\d*[a-zA-Z%]|\{\w+\}|<[^>]+>")
MARKED_IN_SCRIPT = re.compile(r'gettext\(\s*("(?:[^"\\]|\\.)*")')


def entries(compiled):
    with compiled.open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


def test_every_string_in_the_source_is_translated(tmp_path):
    templates = extract(tmp_path)
    assert "".join(lacking(merged(path, templates[path.stem])) for path in CATALOGUES) == ""

    extracted = run("msgcat", "--no-wrap", templates["djangojs"])
    scripts = "".join(path.read_text() for path in CHECKOUT.glob("static/**/*.js"))
    marked = MARKED_IN_SCRIPT.findall(scripts)
    assert marked
    assert [text for text in marked if not re.search(f"msg\\w+ {re.escape(text)}", extracted)] == []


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
