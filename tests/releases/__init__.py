"""What each release promised and stored, in a folder of its own that never changes afterwards."""

import json
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(path.name for path in HERE.glob("[0-9]*.[0-9]*"))


def frozen(release, name):
    return json.loads((HERE / release / name).read_text("utf-8"))
