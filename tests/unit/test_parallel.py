import pytest

from regulars.runtime.threads import THREAD_COUNT, stream_in_threads


def test_a_stream_preserves_order_and_bounds_prefetch():
    items = iter(range(1000))
    stream = stream_in_threads(lambda number: -number, items)
    assert [next(stream) for _ in range(3)] == [0, -1, -2]
    assert next(items) == 3 + THREAD_COUNT
    stream.close()


def test_a_worker_exception_propagates_to_the_consumer():
    with pytest.raises(ZeroDivisionError):
        list(stream_in_threads(lambda number: 1 / number, [2, 1, 0]))
