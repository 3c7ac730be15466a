"""Record this version's interfaces and a site's data, in tests/releases/MAJOR.MINOR/."""

import argparse
import json
import os
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

import django

from . import HERE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="only if it is not released yet")
    replace = parser.parse_args().replace
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    target = HERE / version.rpartition(".")[0]
    if target.exists() and not replace:
        sys.exit(f"{target} exists. Raise the version; or if it is not released, add --replace.")
    with tempfile.TemporaryDirectory() as scratch:
        _set_up(Path(scratch, "data"))
        files = _record(Path(scratch))
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    for name, content in files.items():
        (target / name).write_bytes(content if isinstance(content, bytes) else _as_json(content))
    print(f"Wrote {', '.join(files)} to {target}.")


def _set_up(data_dir: Path) -> None:
    for name in [name for name in os.environ if name.startswith("TRIVIASITE_")]:
        del os.environ[name]
    os.environ |= {
        "DJANGO_SETTINGS_MODULE": "triviasite.settings",
        "TRIVIASITE_DATA_DIR": str(data_dir),
        "TRIVIASITE_SECRET_KEY": "a-test-fixture-whose-key-is-public-and-guards-nothing",
        "TRIVIASITE_RATE_LIMITS": "off",
        **dict.fromkeys(("TRIVIASITE_OPENTDB_URL", "DATABASE_URL", "REDIS_URL"), ""),
    }
    django.setup()


def _record(scratch: Path) -> dict[str, object]:
    from . import evening, stored, surface

    return {
        "openapi.json": surface.openapi(),
        "interface.json": surface.interface(),
        "stored.json": stored.schemas(),
        "samples.json": stored.samples(),
        **evening.record(scratch),
    }


def _as_json(content: object) -> bytes:
    return (_laid_out(content) + "\n").encode()


def _laid_out(value: object, indent: str = "") -> str:
    """A line for whatever fits on one, which keeps the files short and their differences plain."""
    whole, inner = json.dumps(value, ensure_ascii=False), indent + " "
    if len(whole) <= 120 or not isinstance(value, dict | list):
        return whole
    if isinstance(value, list):
        lines = [_laid_out(each, inner) for each in value]
    else:
        lines = [f"{json.dumps(key)}: {_laid_out(each, inner)}" for key, each in value.items()]
    return f"{whole[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{whole[-1]}"


if __name__ == "__main__":
    main()
