"""Runs gridtour and its peers. Each gets one thread, and its time counts from its start."""

import contextlib
import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from generate import Job
from instance import Instance, Trips
from measure import Usage, measure


@dataclass(frozen=True)
class Finish:
    seconds: float
    trips: Trips


class Solver(Protocol):
    @property
    def name(self) -> str: ...

    def takes(self, instance: Instance) -> bool: ...

    def race(self, instance: Instance, limit: float, seed: int) -> Finish: ...


def _trips_of_tour(tour: list[int]) -> Trips:
    if 0 not in tour:
        return []
    home = tour.index(0)
    return [tour[home + 1 :] + tour[:home]]


@dataclass(frozen=True)
class Gridtour:
    executable: Path
    folder: Path
    name: str = "gridtour"

    def write_plans(self, arguments: list[str]) -> tuple[Usage, Path]:
        """The file has one line of JSON for each plan."""
        output = self.folder / "plan.json"
        return measure([str(self.executable), "solve", *arguments, "--json"], str(output)), output

    def solve(self, arguments: list[str]) -> tuple[Usage, dict[str, Any]]:
        usage, output = self.write_plans(arguments)
        return usage, json.loads(output.read_bytes())

    def solve_job(self, job: Job, options: list[str]) -> tuple[Usage, dict[str, Any]]:
        file = self.folder / "job.json"
        file.write_text(json.dumps(job), encoding="utf-8")
        return self.solve([str(file), *options])

    def takes(self, instance: Instance) -> bool:
        return True

    def race(self, instance: Instance, limit: float, seed: int) -> Finish:
        options = ["--threads", "1", "--time-limit", str(limit), "--seed", str(seed)]
        usage, plan = self.solve([str(instance.path), *options])
        trips: Trips = [[]]
        for stop in plan["routes"][0]["stops"]:
            if stop["kind"] == "target":
                trips[-1].append(stop["target"] + 1)
            else:
                trips.append([])
        return Finish(usage.seconds, trips)


# LKH's defaults spend minutes on candidates for a large file, so it also races with quicker ones.
LKH_SETTINGS = {
    "LKH": [],
    "LKH-popmusic": ["CANDIDATE_SET_TYPE = POPMUSIC", "INITIAL_PERIOD = 100"],
    "LKH-delaunay": [
        "CANDIDATE_SET_TYPE = DELAUNAY",
        "SUBGRADIENT = NO",
        "INITIAL_TOUR_ALGORITHM = GREEDY",
    ],
}


@dataclass(frozen=True)
class Lkh:
    """Its own time limit leaves out its preparation, so it is stopped from outside."""

    executable: Path
    folder: Path
    name: str

    def takes(self, instance: Instance) -> bool:
        return not instance.loads

    def race(self, instance: Instance, limit: float, seed: int) -> Finish:
        output, parameters = self.folder / "lkh.tour", self.folder / "lkh.par"
        output.write_text("")
        lines = [f"PROBLEM_FILE = {instance.path}", f"OUTPUT_TOUR_FILE = {output}"]
        lines += [f"SEED = {seed}", "RUNS = 1000000", "TRACE_LEVEL = 0", *LKH_SETTINGS[self.name]]
        parameters.write_text("\n".join(lines) + "\n")
        start = time.perf_counter()
        process = subprocess.Popen([self.executable, parameters], stdout=subprocess.DEVNULL)
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(limit)
            seconds = time.perf_counter() - start
            return Finish(seconds, self._read(output))
        finally:
            process.kill()
            process.wait()

    @staticmethod
    def _read(output: Path) -> Trips:
        """Waits a moment for a tour that is being written."""
        for _ in range(10):
            words = output.read_text().partition("TOUR_SECTION")[2].split()
            if "-1" in words:
                return _trips_of_tour([int(word) - 1 for word in words[: words.index("-1")]])
            time.sleep(0.005)
        return []


@dataclass(frozen=True)
class Linkern:
    """Its own time limit leaves out its preparation, which an untimed first run measures."""

    executable: Path
    folder: Path
    name: str = "linkern"

    def takes(self, instance: Instance) -> bool:
        return not instance.loads

    def race(self, instance: Instance, limit: float, seed: int) -> Finish:
        least_search = 0.001
        first = self._run(instance, least_search, seed)
        if first.seconds + least_search >= limit:
            return first
        return self._run(instance, limit - first.seconds, seed)

    def _run(self, instance: Instance, search: float, seed: int) -> Finish:
        output = self.folder / "linkern.tour"
        options = ["-Q", "-s", str(seed), "-R", "2000000000", "-t", str(search), "-o", str(output)]
        command = [str(self.executable), *options, str(instance.path)]
        usage = measure(command, str(self.folder / "linkern.log"))
        edges = output.read_text().splitlines()[1:]
        return Finish(usage.seconds, _trips_of_tour([int(edge.split()[0]) for edge in edges]))


@dataclass(frozen=True)
class PyVrp:
    python: Path
    folder: Path
    name: str = "PyVRP"

    def takes(self, instance: Instance) -> bool:
        return bool(instance.loads)

    def race(self, instance: Instance, limit: float, seed: int) -> Finish:
        output = self.folder / "pyvrp.json"
        script = Path(__file__).with_name("pyvrp_entry.py")
        command = [str(word) for word in (self.python, script, instance.path, limit, seed)]
        usage = measure(command, str(output))
        return Finish(usage.seconds, json.loads(output.read_bytes()))
