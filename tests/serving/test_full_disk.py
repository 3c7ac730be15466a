"""Starting on a real disk that is full: a small one in memory, which only the site can see."""

import subprocess

import pytest

from tests.support.site import MANAGE_PY, Site

pytestmark = pytest.mark.once

ALONE = ["unshare", "--map-root-user", "--mount"]
# Puts the data folder's files on a new disk, fills all but $0 bytes of that, and runs the rest.
ON_A_FULL_DISK = """
set -e
cd "$TRIVIASITE_DATA_DIR"
mount --no-canonicalize -t tmpfs -o size=16m tmpfs "$TRIVIASITE_DATA_DIR"
cp -R . "$TRIVIASITE_DATA_DIR"
cat /dev/zero > "$TRIVIASITE_DATA_DIR/filler" 2> /dev/null || true
truncate --size "-$0" "$TRIVIASITE_DATA_DIR/filler"
exec "$@"
"""


@pytest.fixture(autouse=True)
def _can_mount():
    if subprocess.call(["sh", "-c", '"$@" true', "sh", *ALONE], stderr=subprocess.DEVNULL):
        pytest.skip("This system does not let a process mount a disk of its own.")


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """The data folder of a site that has run."""
    with Site(tmp_path_factory.mktemp("used")) as site:
        site.stop()
    return site.data_dir


@pytest.mark.parametrize(
    ("kept", "kilobytes", "cause"),
    [
        ([], 0, "No space left on device"),
        ([], 200, "its disk is full"),
        (["secret_key"], 200, "its disk is full"),
        (["secret_key", "triviasite.sqlite3"], 0, "its disk is full"),
    ],
    ids=["secret key", "static files", "migration", "opening the database"],
)
def test_whichever_write_fails_first_one_line_says_why(new_site, used, kept, kilobytes, cause):
    program = [*ALONE, "sh", "-c", ON_A_FULL_DISK, str(kilobytes * 1024), *MANAGE_PY]
    site = new_site(program=program, migrated=False, start=False)
    site.data_dir.mkdir()
    for name in kept:
        subprocess.run(["cp", "-R", used / name, site.data_dir], check=True)

    result = site.manage("serve", "--port", str(site.port), *site.args, check=False)

    assert result.returncode == 1
    assert result.stderr.count("\n") == 1, result.stderr
    assert cause in result.stderr
    assert str(site.data_dir) in result.stderr
