"""Prints the routes of PyVRP 0.14 as JSON. Arguments: a job of ruled_race.py, seconds, a seed."""

import importlib
import json
import sys
import time
from pathlib import Path


def main(path: str, seconds: str, seed: str) -> None:
    deadline = time.perf_counter() + float(seconds)
    # Loading them is part of its time.
    numpy, pyvrp = importlib.import_module("numpy"), importlib.import_module("pyvrp")
    job = json.loads(Path(path).read_bytes())
    points = [job["start"], *(target["at"] for target in job["targets"])]
    matrix = sum(abs(axis[:, None] - axis) for axis in numpy.array(points).T)
    clients = [
        pyvrp.Client(
            location,
            service_duration=job["service"],
            tw_early=target["earliest"],
            tw_late=target["latest"],
            prize=target.get("prize", 0),
            required="prize" not in target,
        )
        for location, target in enumerate(job["targets"], 1)
    ]
    data = pyvrp.ProblemData(
        locations=[pyvrp.Location(x, y) for x, y in points],
        clients=clients,
        depots=[pyvrp.Depot(0)],
        vehicle_types=[pyvrp.VehicleType(job["agents"], tw_late=job["shift"][1])],
        distance_matrices=[matrix],
        duration_matrices=[matrix],
    )
    result = pyvrp.solve(data, lambda _: time.perf_counter() >= deadline, int(seed), False)
    schedules = (route.schedule() for route in result.best.routes())
    print(json.dumps([[stop.idx for stop in route if stop.is_client()] for route in schedules]))


if __name__ == "__main__":
    main(*sys.argv[1:])
