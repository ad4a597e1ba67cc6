"""Many jobs on a Dask cluster."""

from __future__ import annotations

import pickle
import time
import uuid
import zlib
from collections.abc import Callable
from concurrent.futures import CancelledError
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import InputError

if TYPE_CHECKING:
    from distributed import Client, Future

# Enough batches to even out the work, and none so large that a worker's death loses much.
_BATCHES_FOR_EACH_THREAD = 8
_LARGEST_BATCH = 100
# Workers may join after the call has begun, as on a cluster that scales to its queue.
_FEWEST_THREADS_EXPECTED = 16
_SECONDS_BETWEEN_REPORTS = 0.1

Outcome = _core.Plan | str | Exception


def _unpack_base(packed: bytes) -> _core.Job:
    base: _core.Job = pickle.loads(zlib.decompress(packed))
    return base


def _solve_batch(base: _core.Job, packed: bytes) -> list[_core.Plan | str]:
    jobs = [job.on_map_of(base) for job in pickle.loads(packed)]
    outcomes, raised = _core.solve_many(jobs, base.threads or 1, None)
    if raised:
        raise raised
    return outcomes


class _Run:
    """The batches of one call. Each is a range of the jobs."""

    def __init__(self, client: Any, base: _core.Job, jobs: list[_core.Job]) -> None:
        self._client = client
        self._jobs = jobs
        self._name = uuid.uuid4().hex
        self._finished: SimpleQueue[Future[Any]] = SimpleQueue()
        self.pending: dict[Future[Any], range] = {}
        self.outcomes: dict[int, Outcome] = {}
        # The map is a task's result, and not scattered data, so that the scheduler can make it
        # again when every worker that held it has died.
        packed = zlib.compress(pickle.dumps(base), 1)
        self._base = client.submit(_unpack_base, packed, key=f"gridtour-map-{self._name}")

    def submit(self, batch: range) -> None:
        nowhere = _core.Job()
        packed = pickle.dumps([self._jobs[index].on_map_of(nowhere) for index in batch])
        key = f"gridtour-jobs-{self._name}-{batch.start}-{batch.stop}"
        future = self._client.submit(_solve_batch, self._base, packed, key=key)
        self.pending[future] = batch
        future.add_done_callback(self._finished.put)

    def collect(self, seconds: float) -> None:
        """Takes in the next batch that ends within that time."""
        try:
            future = self._finished.get(timeout=seconds)
        except Empty:
            return
        batch = self.pending[future]
        try:
            self.outcomes.update(zip(batch, future.result(), strict=True))
        except Exception as error:
            if len(batch) == 1 or future.cancelled():
                self.outcomes.update(dict.fromkeys(batch, error))
            else:  # One job may be to blame, by taking all of a worker's memory for example.
                for index in batch:
                    self.submit(range(index, index + 1))
        del self.pending[future]
        future.release()

    def close(self) -> None:
        for future in [*self.pending, self._base]:
            future.release()


def solve_on(
    client: Client, base: _core.Job, jobs: list[_core.Job], listener: Callable[..., object] | None
) -> tuple[list[Outcome], BaseException | None]:
    """As the extension's solve_many. Jobs that an early stop leaves out get a CancelledError."""
    if not hasattr(client, "nthreads") or client.asynchronous:
        raise InputError("client: expected a distributed.Client that is not asynchronous")
    began = time.monotonic()
    threads = max(_FEWEST_THREADS_EXPECTED, sum(client.nthreads().values()))
    size = min(_LARGEST_BATCH, len(jobs) // (threads * _BATCHES_FOR_EACH_THREAD) + 1)
    run = _Run(client, base, jobs)
    raised = None
    try:
        for first in range(0, len(jobs), size):
            run.submit(range(first, min(first + size, len(jobs))))
        reported = 0.0
        while run.pending:
            run.collect(_SECONDS_BETWEEN_REPORTS)
            seconds = time.monotonic() - began
            if listener and seconds >= reported + _SECONDS_BETWEEN_REPORTS:
                reported = seconds
                listener(seconds, None, None, len(run.outcomes), len(jobs))
    except (KeyboardInterrupt, StopIteration) as stop:
        raised = stop
    finally:
        run.close()
    left_out = CancelledError("the call was stopped before this job was planned")
    return [run.outcomes.get(index, left_out) for index in range(len(jobs))], raised
