"""Progress lines in dbt's log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

LOG_DELAY_SECONDS = 3


@contextmanager
def log_progress(step_name: str) -> Iterator[None]:
    """Logs the start and the duration of a step that takes longer than LOG_DELAY_SECONDS."""
    from dbt.adapters.events.logging import AdapterLogger  # Spark's executors need not have dbt

    log, start_time = AdapterLogger("Regulars").info, time.monotonic()
    timer = Timer(LOG_DELAY_SECONDS, log, ["{} ...", step_name])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
    if (seconds := time.monotonic() - start_time) > LOG_DELAY_SECONDS:
        log("{}: done in {} s", step_name, round(seconds))
