"""`make messages`: bring each catalogue up to date, compile it, and list what it still lacks."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SOURCES = ["accounts", "games", "static", "stats", "templates", "triviasite"]
CATALOGUES = sorted(CHECKOUT.glob("locale/*/LC_MESSAGES/*.po"))
UNFINISHED = ["--untranslated", "--only-fuzzy"]


def run(*command, **options):
    if not shutil.which("xgettext"):
        raise SystemExit("Translations need GNU gettext. Install it, and run this again.")
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def extract(folder):
    """Each domain's strings, as a .pot file. From a copy: makemessages writes beside the source."""
    for source in SOURCES:
        generated = shutil.ignore_patterns("*.pyc", "dist")
        shutil.copytree(CHECKOUT / source, folder / source, ignore=generated)
    shutil.copy(CHECKOUT / "locale/reworded.py", folder)
    (folder / "locale").mkdir()
    templates = {domain: folder / f"locale/{domain}.pot" for domain in ("django", "djangojs")}
    for domain in templates:
        options = ["--all", "--keep-pot", "--add-location=file", f"--domain={domain}"]
        run(sys.executable, "-m", "django", "makemessages", *options, cwd=folder, env=_bare())
    return templates


def merged(catalogue, template):
    updated = run("msgmerge", "--quiet", "--previous", catalogue, template)
    return run("msgattrib", "--no-obsolete", "--no-wrap", input=updated)


def lacking(text):
    """The entries that are untranslated or fuzzy, without the header."""
    found = (run("msgattrib", "--no-wrap", only, input=text) for only in UNFINISHED)
    return "".join(each.partition("\n\n")[2] for each in found)


def compile_to(target, catalogue):
    run("msgfmt", "--check-format", "--output-file", target, catalogue)


def _bare():
    """With the site's settings, makemessages would write to the checkout's LOCALE_PATHS."""
    return {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}


def main():
    with tempfile.TemporaryDirectory() as folder:
        templates = extract(Path(folder))
        for catalogue in CATALOGUES:
            catalogue.write_text(merged(catalogue, templates[catalogue.stem]))
            compile_to(catalogue.with_suffix(".mo"), catalogue)
    unfinished = {path: text for path in CATALOGUES if (text := lacking(path.read_text()))}
    for path, text in unfinished.items():
        print(f"Translate these in {path.relative_to(CHECKOUT)}, then run this again:\n\n{text}")
    return bool(unfinished)


if __name__ == "__main__":
    sys.exit(main())
