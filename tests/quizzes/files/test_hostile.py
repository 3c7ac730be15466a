import json
import subprocess
import sys

import pytest

from tests.support.site import CHECKOUT

from . import hostile


@pytest.mark.once
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
def test_every_reader_refuses_a_hostile_file_within_90_mb():
    printed = subprocess.check_output([sys.executable, "-m", hostile.__name__], cwd=CHECKOUT)
    said = {each["case"]: each["said"] for each in map(json.loads, printed.splitlines())}
    causes = {case: cause for case, (_make, cause) in hostile.CASES.items()}
    assert said.keys() == causes.keys()
    assert {case: said[case] for case in said if causes[case] not in said[case]} == {}
