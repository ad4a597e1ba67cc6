import os
import pickle
import signal
import time
from concurrent.futures import CancelledError

import numpy as np
import pytest
from distributed import Client, LocalCluster

import gridtour
from gridtour import InputError, Plan, solve, solve_many

BAD_JOBS = [{"start": (1, 2)}, {"moves": "queen"}, "no job", {"map": "floor.txt"}]


def comparable(results):
    return [result if isinstance(result, Plan) else repr(result) for result in results]


def test_plans_come_in_order_and_bad_jobs_lose_nothing(floor, make_jobs):
    jobs = make_jobs(30)
    results = solve_many(floor, iter(jobs[:5] + BAD_JOBS + jobs[5:]))
    assert results[:5] + results[9:] == [solve(floor, **job) for job in jobs]
    assert [type(error) for error in results[5:9]] == [InputError] * 4
    assert solve_many(floor, []) == []


def test_shared_keywords_yield_to_those_of_a_job(floor):
    jobs = [{}, {"end": "anywhere"}]
    plans = solve_many(floor, jobs, start=(0, 0), targets=[(5, 0)], end="start")
    assert [plan.cost for plan in plans] == [10, 5]


def test_a_pickle_of_many_plans_holds_their_map_once():
    floor = gridtour.Map.from_walls(np.zeros((300, 300)))
    plans = solve_many(floor, [{"start": (0, 0), "targets": [(x, 1)]} for x in range(10)])
    assert len(pickle.dumps(plans)) < 1.5 * len(pickle.dumps(floor))
    assert pickle.loads(pickle.dumps(plans)) == plans


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(workers=2) as cluster, Client(cluster) as connected:
        yield connected


def test_dask_gives_the_same_results_and_each_worker_gets_the_map_once(client, floor, make_jobs):
    def maps_received(dask_worker):
        events = dask_worker.state.log
        return sum(
            "gridtour-map" in str(key) and step == "put-in-memory" for key, step, *_ in events
        )

    before = client.run(maps_received)
    jobs = BAD_JOBS + make_jobs(300)
    results = solve_many(floor, jobs, client=client, end="start")
    assert comparable(results) == comparable(solve_many(floor, jobs, end="start"))
    assert results[-1].to_svg() == solve(floor, **jobs[-1], end="start").to_svg()
    assert max(count - before[name] for name, count in client.run(maps_received).items()) == 1


def test_dask_leaves_batches_for_workers_that_join_later(floor, make_jobs):
    jobs = make_jobs(100)
    with local_cluster(workers=0) as cluster, Client(cluster) as client:
        batches = set()

        def join_once_all_is_queued(progress):
            batches.update(key for key in client.futures if "gridtour-jobs" in key)
            cluster.scale(1)

        results = solve_many(floor, jobs, client=client, progress=join_once_all_is_queued)
    assert len(batches) > 64
    assert results == solve_many(floor, jobs)


def hamper(client, seconds=0.0, fatal_targets=None):
    """Makes each batch on the present workers take longer, or fail if a job has so many targets."""

    def wrap():
        from gridtour import _core

        real = getattr(_core.solve_many, "real", _core.solve_many)

        def hampered(jobs, threads, callback):
            time.sleep(seconds)
            outcomes, raised = real(jobs, threads, callback)
            if any(len(plan.order(0)) == fatal_targets for plan in outcomes):
                raise MemoryError
            return outcomes, raised

        hampered.real = real
        _core.solve_many = hampered

    client.wait_for_workers(2)
    client.run(wrap)


def test_dask_can_be_stopped(client, floor, make_jobs):
    def stop(progress):
        raise StopIteration

    hamper(client, seconds=0.5)
    results = solve_many(floor, make_jobs(50), client=client, progress=stop)
    assert len(results) == 50
    assert any(isinstance(result, CancelledError) for result in results)


def test_a_job_that_fails_on_a_worker_loses_no_other(client, floor, make_jobs):
    hamper(client, fatal_targets=7)
    jobs = make_jobs(60)
    results = solve_many(floor, make_jobs(1, targets=7) + jobs, client=client)
    assert isinstance(results[0], MemoryError)
    assert results[1:] == solve_many(floor, jobs)


@pytest.mark.parametrize("killed", [1, 2])
def test_dask_outlives_its_workers(client, floor, make_jobs, killed):
    """With both killed, no copy of the map is left."""
    hamper(client, seconds=0.2)
    victims = list(client.run(os.getpid).values())[:killed]

    def kill_part_way(progress):
        while victims and 0 < progress.jobs_done < progress.jobs:
            os.kill(victims.pop(), signal.SIGKILL)

    jobs = make_jobs(400)
    results = solve_many(floor, jobs, client=client, progress=kill_part_way)
    assert not victims
    assert results == solve_many(floor, jobs)
