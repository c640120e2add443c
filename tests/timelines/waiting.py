import time

# Only a test that fails waits this long.
PATIENCE = 60


def until(attempt):
    """The first true result."""
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
