"""What a clone gives pip and Docker. `make wheels` checks the platforms' wheels."""

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.site import CHECKOUT

pytestmark = pytest.mark.once

LAPTOPS = [
    {"sys_platform": "linux", "platform_machine": "x86_64"},
    {"sys_platform": "win32", "platform_machine": "AMD64"},
    {"sys_platform": "win32", "platform_machine": "ARM64"},
    {"sys_platform": "darwin", "platform_machine": "x86_64"},
    {"sys_platform": "darwin", "platform_machine": "arm64"},
]


def listed(file, laptop):
    lines = (CHECKOUT / file).read_text().splitlines()
    wanted = [Requirement(line) for line in lines if line[:1].isalpha()]
    return {
        canonicalize_name(each.name): each.specifier
        for each in wanted
        if not each.marker or each.marker.evaluate(laptop)
    }


@pytest.mark.parametrize("laptop", LAPTOPS, ids=lambda laptop: "-".join(laptop.values()))
def test_every_requirement_is_pinned_within_its_range(laptop):
    pins = {name: pin.version for name, (pin,) in listed("constraints.txt", laptop).items()}
    for file in CHECKOUT.glob("requirements*.txt"):
        for name, allowed in listed(file, laptop).items():
            assert name in pins, f"{name} has no pin. Run `make constraints`."
            assert pins[name] in allowed


@pytest.mark.parametrize("laptop", LAPTOPS, ids=lambda laptop: "-".join(laptop.values()))
def test_a_plain_install_has_its_default_server_and_what_fill_room_needs(laptop):
    server = "uvicorn" if laptop["sys_platform"] == "win32" else "daphne"
    assert {server, "websockets"} <= set(listed("requirements.txt", laptop))


def test_the_image_installs_the_pins():
    assert "--constraint constraints.txt" in (CHECKOUT / "Dockerfile").read_text()
    assert "!constraints.txt" in (CHECKOUT / ".dockerignore").read_text().splitlines()
