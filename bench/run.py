"""Benchmarks for gridtour. With no command: generated. Each command has its own --help."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import plot
from fleets import run_fleets
from generate import KINDS, MAPS, SPREADS, Case, Generator
from groups import run_groups
from instance import Instance
from measure import BenchError
from orders import run_orders
from race import Race
from report import Table, gap, percent, read_best_known
from ruled_race import RuledRace
from rules import run_scale
from solvers import LKH_SETTINGS, Gridtour, Linkern, Lkh, PyVrp, Solver
from sweep import AXES, Sweep
from workbooks import run_workbooks

ROOT = Path(__file__).resolve().parent.parent
BUILT_COMMAND = ROOT / "build" / "gridtour"
BUILT_PACKAGE = ROOT / "build" / "python"
PACKAGE_PYTHON = ROOT / ".venv" / "bin" / "python"
JOB_SUFFIXES = ".tsp", ".vrp", ".json", ".txt"


def positive(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    return int(positive(str(int(text))))


def parse(words: list[str]) -> argparse.Namespace:
    common, files, solving, seeded = (argparse.ArgumentParser(add_help=False) for _ in range(4))
    common.add_argument("--executable", type=Path, default=BUILT_COMMAND, help="gridtour's path")
    files.add_argument("paths", type=Path, nargs="+", help="instances, or folders of them")
    files.add_argument("--best", type=Path, help="a CSV table: name or file; best_known or optimum")
    solving.add_argument("--options", default="", help="for solve, as --options='--threads 1'")
    seeded.add_argument("--seed", type=int, default=1, help="of the maps and stops (%(default)s)")
    made = argparse.ArgumentParser(add_help=False, parents=[seeded])
    made.add_argument("--side", type=count, default=512, help="of the maps (%(default)s)")
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    commands.add_parser("folder", parents=[common, files, solving], help="your own instances")
    for name, purpose, stops, spreads in (
        ("generated", "closed tours on each kind of map, and on points", [1000], SPREADS),
        (
            "growth",
            "the same, with ever more stops",
            [1000, 3000, 10000, 30000, 100000],
            SPREADS[:1],
        ),
    ):
        tours = commands.add_parser(name, parents=[common, made, solving], help=purpose)
        tours.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
        tours.add_argument("--spreads", nargs="+", choices=SPREADS, default=spreads)
        tours.add_argument("--stops", nargs="+", type=count, default=stops)
    loads = commands.add_parser("loads", parents=[common, made, solving], help="trips to a depot")
    loads.add_argument("--kinds", nargs="+", choices=KINDS, default=list(MAPS))
    loads.add_argument("--stops", type=count, default=10000)
    loads.add_argument("--capacity", type=count, default=20)
    sweep = commands.add_parser("sweep", parents=[common, made, solving], help="look for cliffs")
    sweep.add_argument("--axes", nargs="+", choices=AXES, default=list(AXES))
    sweep.add_argument("--largest", type=count, help="leave out the sizes above this")
    sweep.add_argument("--kind", choices=KINDS, default="city", help="of map (%(default)s)")
    sweep.add_argument(
        "--stops", type=count, default=2000, help="on other axes (%(default)s); 1/20 with choices"
    )
    groups = commands.add_parser("groups", parents=[common, seeded, solving], help="tiny orders")
    groups.add_argument("--orders", type=count, default=100_000)
    workbook = commands.add_parser("workbook", parents=[common, seeded], help="reading an .xlsx")
    workbook.add_argument("--rows", type=count, default=100_000)
    fleets = commands.add_parser("fleets", parents=[common, made, solving], help="unlike agents")
    fleets.add_argument("--kind", choices=KINDS, default="city", help="of map (%(default)s)")
    fleets.add_argument("--stops", nargs="+", type=count, default=[20, 30, 40, 50, 60])
    fleets.add_argument("--time-limit", type=positive, default=60, help="of each long search")
    rules = commands.add_parser("rules", parents=[common, made, solving], help="windows and pairs")
    rules.add_argument("--stops", type=count, default=10000, help="of a large job (%(default)s)")
    rules.add_argument("--agents", type=count, default=100, help="of a large job (%(default)s)")
    rules.add_argument("--pyvrp", type=Path, help="a Python that has PyVRP, to race with")
    rules.add_argument("--race-stops", nargs="+", type=count, default=[100, 400, 1000])
    rules.add_argument("--limits", nargs="+", type=positive, default=[2, 10], help="of the race")
    orders = commands.add_parser("orders", parents=[common, seeded, solving], help="in carts")
    orders.add_argument("--orders", nargs="+", type=count, default=[30_000])
    orders.add_argument("--totes", type=count, default=6, help="orders in a cart (%(default)s)")
    orders.add_argument("--time-limit", type=positive, default=60, help="seconds (%(default)s)")
    replan = commands.add_parser("replan", parents=[seeded], help="from Python, on a kept Map")
    replan.add_argument("file", nargs="?", help="a map (default: a generated warehouse)")
    replan.add_argument(
        "--size", nargs=2, type=count, default=[1000, 1700], help="of the generated warehouse"
    )
    replan.add_argument("--moves", help="as for solve (default: the file's own, or else eight)")
    replan.add_argument("--stops", type=count, default=60)
    replan.add_argument("--calls", type=count, default=21, help="for each median (%(default)s)")
    app = commands.add_parser("app", parents=[seeded], help="the browser app, beside the command")
    app.add_argument("--browser", choices=["chromium", "firefox"], default="chromium")
    app.add_argument("--largest", action="store_true", help="huge jobs instead; needs 10 GB")
    race = commands.add_parser("race", parents=[common, files], help="side by side with peers")
    race.add_argument("--limits", nargs="+", type=positive, default=[1, 10], help="in seconds")
    race.add_argument("--seeds", nargs="+", type=count, default=[1], help="gaps are their mean")
    race.add_argument("--lkh", type=Path, help="LKH-3's executable, for .tsp files")
    race.add_argument("--linkern", type=Path, help="Concorde's linkern, for .tsp files")
    race.add_argument("--pyvrp", type=Path, help="a Python that has PyVRP, for .vrp files")
    race.add_argument("--plot", type=Path, help="an SVG file to write: gap against time")

    options = parser.parse_args(words or ["generated"])
    for name in "executable", "lkh", "linkern", "pyvrp":
        if path := getattr(options, name, None):
            if not path.is_file():
                parser.error(f"--{name}: {path} is not a file")
            setattr(options, name, path.absolute())
    return options


def find_files(paths: list[Path], suffixes: tuple[str, ...]) -> list[Path]:
    """A folder's files come smallest first."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        found = [file for file in path.iterdir() if file.suffix.lower() in suffixes]
        if not found:
            raise BenchError(f"{path} holds no file that ends in {', '.join(suffixes)}")
        files += sorted(found, key=lambda file: (file.stat().st_size, file))
    return files


def cases_of(options: argparse.Namespace, folder: Path) -> list[Case]:
    if options.command == "folder":
        return [Case(file.stem, [str(file)]) for file in find_files(options.paths, JOB_SUFFIXES)]
    generator = Generator(folder, options.side, options.seed)
    if options.command == "loads":
        return [generator.loads(kind, options.stops, options.capacity) for kind in options.kinds]
    return [
        generator.tour(kind, spread, stops)
        for kind in options.kinds
        for spread in options.spreads
        for stops in options.stops
    ]


def run_cases(options: argparse.Namespace, gridtour: Gridtour) -> None:
    best_known = read_best_known(getattr(options, "best", None))
    cases = cases_of(options, gridtour.folder)
    headings = ["seconds", "MB", "cost".rjust(12), "gap to best", "gap to bound", "status"]
    table = Table(max(len(case.name) for case in cases), ["instance", *headings])
    gaps = []
    for case in cases:
        usage, plan = gridtour.solve(case.arguments + shlex.split(options.options))
        to_best = gap(plan["cost"], best_known.get(case.name))
        to_bound = gap(plan["cost"], plan["lower_bound"])
        figures = f"{usage.seconds:.2f}", f"{usage.megabytes:.0f}", f"{plan['cost']:.10g}"
        table.row([case.name, *figures, percent(to_best), percent(to_bound), plan["status"]])
        if to_best is not None:
            gaps.append(to_best)
    if gaps:
        print(f"\nGap to the best known: mean {percent(mean(gaps))}, worst {percent(max(gaps))}")


def run_race(options: argparse.Namespace, gridtour: Gridtour) -> None:
    solvers: list[Solver] = [gridtour]
    if options.lkh:
        solvers += [Lkh(options.lkh, gridtour.folder, name) for name in LKH_SETTINGS]
    if options.linkern:
        solvers.append(Linkern(options.linkern, gridtour.folder))
    if options.pyvrp:
        solvers.append(PyVrp(options.pyvrp, gridtour.folder))
    instances = [Instance(file) for file in find_files(options.paths, (".tsp", ".vrp"))]
    race = Race(solvers, options.limits, options.seeds)
    curves = race.run(instances, read_best_known(options.best))
    if options.plot:
        options.plot.write_text(plot.draw(curves, options.limits), encoding="utf-8")


def run_replan(options: argparse.Namespace) -> None:
    """In the tests' Python, since this one need not have NumPy."""
    if not (PACKAGE_PYTHON.exists() and any(BUILT_PACKAGE.glob("gridtour/_core*.so"))):
        raise BenchError("replan needs the Python package: make test-build bench ARGS=replan")
    settings = {name: value for name, value in vars(options).items() if name != "command"}
    if not options.file:
        settings["moves"] = options.moves or "eight"
    done = subprocess.run(
        [PACKAGE_PYTHON, ROOT / "bench" / "replan.py", json.dumps(settings)],
        env=os.environ | {"PYTHONPATH": str(BUILT_PACKAGE)},
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode != 0:
        raise BenchError(done.stderr.strip() or f"replan ended with {done.returncode}")


def run_app(options: argparse.Namespace, folder: Path) -> None:
    """In the tests' Python, which drives browsers."""
    if not (ROOT / "build" / "gridtour_without_clp").exists():
        raise BenchError("app needs what its tests need: make web-test-build bench ARGS=app")
    arguments = [folder, options.browser, str(options.seed), str(options.largest)]
    if subprocess.run([PACKAGE_PYTHON, ROOT / "bench" / "app.py", *arguments]).returncode != 0:
        raise BenchError("the app's benchmark failed")


def run(options: argparse.Namespace, folder: Path) -> None:
    if options.command == "app":
        return run_app(options, folder)
    if options.command == "replan":
        return run_replan(options)
    gridtour = Gridtour(options.executable, folder)
    words = shlex.split(getattr(options, "options", ""))
    match options.command:
        case "race":
            run_race(options, gridtour)
        case "groups":
            run_groups(gridtour, options.orders, options.seed, words)
        case "workbook":
            run_workbooks(gridtour, options.rows, options.seed)
        case "sweep":
            site = Generator(folder, options.side, options.seed).site(options.kind)
            sweep = Sweep(site, options.stops, options.seed, words)
            sweep.run(gridtour, options.axes, options.largest)
        case "fleets":
            site = Generator(folder, options.side, options.seed).site(options.kind)
            run_fleets(gridtour, site, options.stops, options.time_limit, words)
        case "rules":
            generator = Generator(folder, options.side, options.seed)
            run_scale(gridtour, generator, options.stops, options.agents, words)
            if options.pyvrp:
                print()
                race = RuledRace(gridtour, options.pyvrp, options.limits, options.seed)
                race.run(options.race_stops)
        case "orders":
            words = ["--time-limit", str(options.time_limit), *words]
            run_orders(gridtour, options.orders, options.totes, options.seed, words)
        case _:
            run_cases(options, gridtour)


def main() -> int:
    options = parse(sys.argv[1:])
    try:
        with tempfile.TemporaryDirectory() as folder:
            run(options, Path(folder))
    except (BenchError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
