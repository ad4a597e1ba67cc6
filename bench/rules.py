"""Large jobs with rules: time, memory and cost, and whether `check` accepts the plan."""

import json
import subprocess
from typing import Any

from generate import Generator, Job
from measure import Usage
from report import Table
from ruled_jobs import pairs, windows_on_a_map
from solvers import Gridtour

HEADINGS = ["seconds", "MB", "cost".rjust(12), "unserved", "status", "check"]


def solve_and_check(
    gridtour: Gridtour, job: Job, options: list[str]
) -> tuple[Usage, dict[str, Any], str]:
    """The last is `accepted`, or the plan's first fault."""
    file = gridtour.folder / "job.json"
    # A search that leaves targets out is then a result, and not an error.
    file.write_text(json.dumps(job | {"allow_unserved": True}), encoding="utf-8")
    usage, output = gridtour.write_plans([str(file), *options])
    command = [str(gridtour.executable), "check", str(file), "--plan", str(output)]
    done = subprocess.run(command, capture_output=True, text=True)
    verdict = "accepted" if done.returncode == 0 else " ".join((done.stdout + done.stderr).split())
    return usage, json.loads(output.read_bytes()), verdict


def cells_of(usage: Usage, plan: dict[str, Any], verdict: str) -> list[str]:
    """Under `HEADINGS`."""
    figures = f"{usage.seconds:.2f}", f"{usage.megabytes:.0f}", f"{plan['cost']:.10g}"
    return [*figures, str(len(plan["unserved"])), plan["status"], verdict]


def run_scale(
    gridtour: Gridtour, generator: Generator, stops: int, agents: int, options: list[str]
) -> None:
    loads = max(1, stops // 2)
    jobs = {
        f"city-{stops}-windows": windows_on_a_map(generator.site("city"), stops, agents),
        f"points-{loads}-pairs": pairs(generator.site("points"), loads, agents),
    }
    table = Table(max(map(len, jobs)), ["instance", *HEADINGS])
    for name, job in jobs.items():
        table.row([name, *cells_of(*solve_and_check(gridtour, job, options))])
