"""Small fleets of unlike agents: how far the default effort is from a long search."""

from random import Random
from statistics import mean

from generate import Job, Site
from report import Table, gap, percent
from solvers import Gridtour

OBJECTIVES = "total", "longest"
CAPACITIES = range(6, 21)
HEAVIEST_LOAD = 5


def unlike_fleet(site: Site, stops: int) -> Job:
    """Two to five agents, no two with one capacity, that carry loads to one or two depots."""
    random = site.random
    capacities = random.sample(CAPACITIES, random.randint(2, 5))
    agents = []
    for number, capacity in enumerate(capacities):
        start, end = site.draw(2)
        ends = end, "start", "anywhere"
        agents.append({"start": start, "end": ends[number % len(ends)], "capacity": capacity})
    targets = [{"at": at, "load": random.randint(1, HEAVIEST_LOAD)} for at in site.draw(stops)]
    return site.job(agents=agents, targets=targets, depots=site.draw(random.randint(1, 2)))


def run_fleets(
    gridtour: Gridtour, site: Site, sizes: list[int], time_limit: float, options: list[str]
) -> None:
    costs = [heading.rjust(12) for heading in ("default", f"in {time_limit:g} s")]
    table = Table(9, ["objective", "stops", "agents", "seconds", *costs, "gap"])
    gaps = []
    base = site.random.getrandbits(32)
    for stops in sizes:
        job = unlike_fleet(site.drawing(Random(base + stops)), stops)
        for objective in OBJECTIVES:
            job["objective"] = objective
            usage, quick = gridtour.solve_job(job, options)
            _, slow = gridtour.solve_job(job, [*options, "--time-limit", str(time_limit)])
            gaps.append(gap(quick["cost"], slow["cost"]) or 0)
            shape = objective, str(stops), str(len(job["agents"]))
            figures = f"{usage.seconds:.2f}", f"{quick['cost']:.10g}", f"{slow['cost']:.10g}"
            table.row([*shape, *figures, percent(gaps[-1])])
    print(f"\nGap to the long search: mean {percent(mean(gaps))}, worst {percent(max(gaps))}")
