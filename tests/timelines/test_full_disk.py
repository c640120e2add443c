from contextlib import suppress

import pytest

from newstext import Problem
from tests.timelines import news
from tests.timelines.processes import command, started
from tests.timelines.waiting import until
from timelines.names import tracking
from timelines.operations.status import status
from timelines.service import Service


def test_the_service_waits_out_a_full_disk(settings, small_disk):
    settings.home, ballast = small_disk / "home", small_disk / "ballast"
    with Service(settings) as service:
        tracking.track(service, news.MARA, threshold=0.0)
        service.submit(news.story())
        with suppress(OSError):
            ballast.write_bytes(bytes(2**24))
        with pytest.raises(Problem, match="disk is full"):
            service.submit(news.story())
        assert "10 to filter" in command(settings, "status")

        with started(settings, "run", "--only", "filter", "--workers", "1") as process:
            assert "disk is full. Trying again." in process.stderr.readline()
            ballast.unlink()
            until(lambda: status(service).articles["accepted"] == 10)
            process.terminate()
            assert process.wait() == 0
        assert status(service).dead_letters == 0
