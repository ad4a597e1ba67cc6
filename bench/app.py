"""The browser app beside the command, both on one thread and without Clp. run.py starts this."""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from playwright.sync_api import Page, sync_playwright

from generate import Generator, Job
from groups import layout
from orders import picks_of
from report import Table
from ruled_jobs import pairs, windows_on_a_map
from solvers import Gridtour
from workbooks import Row, write_workbook

BUILD = Path(__file__).resolve().parent.parent / "build"
EXECUTABLES = {"chromium": "chromium", "firefox": "firefox-esr"}
PATIENCE = 600_000  # Milliseconds.
# Playwright hears nothing of Firefox's downloads, so the page is asked what it handed over.
KEEP_DOWNLOADS = """const make = URL.createObjectURL;
  URL.createObjectURL = (blob) => make((window.lastDownload = blob));"""


def day_of_orders(folder: Path, orders: int, seed: int) -> Job:
    rows = layout()
    bins = [name for row in rows for name in row if name not in (".", "START")]
    floor, book = folder / "layout.csv", folder / "orders.xlsx"
    floor.write_text("".join(",".join(row) + "\n" for row in rows))
    picks: list[Row] = [
        [it["order"], it["location"]] for it in picks_of(bins, orders, Random(seed))
    ]
    write_workbook(book, [["Order", "location"], *picks])
    carts = {"columns": {"order": "Order"}, "depots": ["START"], "orders_per_trip": 6}
    return {"map": str(floor), "targets": str(book), **carts}


def usual_jobs(folder: Path, seed: int) -> Iterator[tuple[str, Job]]:
    city, plane = (Generator(folder, 512, seed).site(kind) for kind in ("city", "points"))
    yield "1,000 stops in a city", city.job(targets=city.draw(1000))
    yield "10,000 stops in a city", city.job(targets=city.draw(10_000))
    yield "10,000 points", plane.job(targets=plane.draw(10_000))
    yield "1,000 loads", city.job(targets=city.draw(1000), depots=city.draw(1), capacity=20)
    yield "300 time windows", windows_on_a_map(city, 300, 10)
    yield "100 deliveries", pairs(city, 100, 4)
    yield "3,000 orders", day_of_orders(folder, 3000, seed)


def largest_jobs(folder: Path, seed: int) -> Iterator[tuple[str, Job]]:
    quick = {"time_limit": 10, "compare": False}
    floor = Generator(folder, 10_000, seed).site("open")
    yield "1,000 stops on 10,000 x 10,000", floor.job(targets=floor.draw(1000), **quick)
    yield "300,000 orders", day_of_orders(folder, 300_000, seed) | quick
    plane, table = Generator(folder, 1, seed).site("points"), folder / "points.csv"
    table.write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in plane.draw(5_000_000)))
    yield "5,000,000 points", {"targets": str(table), **quick}


@contextmanager
def new_browser(name: str, folder: Path) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright[name].launch(
            executable_path=shutil.which(EXECUTABLES[name]),
            channel="moz-firefox" if name == "firefox" else None,
            downloads_path=folder,
        )
        page = browser.new_page()
        page.set_default_timeout(PATIENCE)
        page.add_init_script(KEEP_DOWNLOADS)
        yield page
        browser.close()


def download(page: Page, output: str) -> None:
    page.click(f"#save-{output}")
    page.wait_for_selector(f"#save-{output}:not([aria-busy])")


def plan_in_app(page: Page, job: Job, folder: Path) -> tuple[float, float | None]:
    """The seconds from Plan to the summary, and from the files to the pick sheets, if any."""
    page.goto("about:blank")
    page.goto((BUILD / "gridtour.html").as_uri())
    page.wait_for_selector("#start")
    (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
    files = [Path(job[key]) for key in ("map", "targets") if isinstance(job.get(key), str)]
    dropped = time.perf_counter()
    page.set_input_files("#chooser", [folder / "job.json", *files])
    page.wait_for_selector("#status.failed, #status:has-text('to plan'), #status .link")
    pressed = time.perf_counter()
    page.keyboard.press("Control+Enter")
    page.wait_for_function("document.querySelector('[data-tab=plan] #verdict, #status.failed')")
    planned = time.perf_counter() - pressed
    if page.locator("#status.failed").count() > 0:
        return planned, None
    download(page, "sheets")
    return planned, time.perf_counter() - dropped


def race(page: Page, folder: Path, seed: int) -> None:
    gridtour = Gridtour(BUILD / "gridtour_without_clp", folder)
    table = Table(24, ["job", "command, s", "app, s", "ratio", "to sheets, s", "same plan"])
    for name, job in usual_jobs(folder, seed):
        job["compare"] = "orders_per_trip" in job
        seconds, to_sheets = plan_in_app(page, job, folder)
        download(page, "json")
        own = json.loads(page.evaluate("lastDownload.text()"))
        usage, plan = gridtour.solve_job(job, ["--threads", "1"])
        figures = usage.seconds, seconds, seconds / usage.seconds, to_sheets
        table.row([name, *(f"{it:.1f}" for it in figures), "yes" if own == plan else "NO"])


def try_largest(browser: str, folder: Path, seed: int) -> None:
    """A browser for each, so that their memory does not add up."""
    table = Table(32, ["job", "to plan, s", "to sheets, s", "outcome"])
    for name, job in largest_jobs(folder, seed):
        with new_browser(browser, folder) as page:
            seconds, to_sheets = plan_in_app(page, job, folder)
            outcome = " ".join(page.inner_text(it) for it in ("#status", "#notices")).strip()
        table.row([name, f"{seconds:.0f}", f"{to_sheets:.0f}" if to_sheets else "-", outcome[:60]])


def main(folder: Path, browser: str, seed: int, largest: bool) -> None:
    if largest:
        return try_largest(browser, folder, seed)
    with new_browser(browser, folder) as page:
        race(page, folder, seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), sys.argv[4] == "True")
