"""A laptop's clock is corrected in the middle of a question."""

import pytest

from tests.support.programs import guest

from .outages import check_a_step
from .stepped_site import PROGRAM, Clock


@pytest.mark.once
def test_an_hour_back_moves_the_deadline_and_stops_no_timer(new_site, tmp_path):
    clock = Clock(tmp_path)
    site = new_site(env=clock.env, program=PROGRAM)
    ann = guest(site, "Ann")
    screen = ann.join(ann.open_room(autostart=True, seconds=5))
    screen.reach("question")

    check_a_step(clock, -3600, ann, screen)

    assert "Traceback" not in site.log
