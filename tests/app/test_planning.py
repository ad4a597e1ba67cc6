"""Progress, Stop, and the same plan as the command's."""

import json
import re
from dataclasses import replace
from random import Random

from playwright.sync_api import expect


def test_stop_keeps_the_best_plan_so_far(app, command, root):
    for name in "floor.csv", "orders.csv":
        command.write(name, (root / "examples/warehouse" / name).read_text())
    app.add("floor.csv", "orders.csv")
    app.press("Use these")
    for key, text in ("depots", "PACK"), ("orders_per_trip", "8"), ("time_limit", "3600"):
        app.field(key).fill(text)
    arguments = app.arguments()
    app.page.click("#plan")
    expect(app.page.locator("#progress")).to_have_text(re.compile(r"cost \d+.* bound \d+"))
    app.field("speed").fill("no number")
    expect(app.fault("speed")).to_be_visible()
    app.press("Stop")
    expect(app.page.locator("#plan-pane")).to_contain_text("this is the best plan so far")
    app.save("JSON")
    assert "valid: cost" in command.run("check", *arguments, "--plan", "plan.json").stdout


def jobs():
    """One for each search, of a size that makes it break many ties."""
    random = Random(5)
    rows = ["".join(random.choices(".#3", [14, 2, 1], k=48)) for _ in range(48)]
    cells = [[x, y] for y, row in enumerate(rows) for x, it in enumerate(row) if it == "."]
    on_floor = {"map": {"rows": rows}, "allow_unserved": True, "start": cells[len(cells) // 2]}
    depot = {**on_floor, "depots": [on_floor["start"]]}
    aisles = ["." * 48, *("><"[y % 2] * 46 for y in range(30)), "." * 48]

    def targets(count, **keys):
        places = random.sample(cells, count)
        return [
            {"at": at, **{key: make(k) for key, make in keys.items()}}
            for k, at in enumerate(places)
        ]

    return {
        "tour": {**on_floor, "targets": targets(250), "moves": "eight", "path": "smooth"},
        "points": {"targets": [[random.uniform(0, 99), random.uniform(0, 99)] for _ in range(150)]},
        "trips": {**depot, "targets": targets(60, load=lambda k: 1 + k % 3), "capacity": 12},
        "fleet": {**on_floor, "targets": targets(40), "agents": 3, "objective": "longest"},
        "choices": {
            **on_floor,
            "targets": [{"any_of": random.sample(cells, 3)} for _ in range(30)],
        },
        "times": {**depot, "targets": targets(30, latest=lambda k: 60 + 15 * k), "agents": 3},
        "times on a large map": {
            "map": {"rows": [row * 6 for row in rows] * 6},
            "targets": [
                {"at": [x + 48 * random.randrange(6), y + 48 * random.randrange(6)], "latest": 5000}
                for x, y in random.sample(cells, 300)
            ],
            **{"start": on_floor["start"], "agents": 4, "allow_unserved": True},
        },
        "pairs": {**on_floor, "targets": targets(16, to=lambda _: random.choice(cells))},
        "carts": {**depot, "targets": targets(36, order=lambda k: k // 2), "orders_per_trip": 4},
        "one way": {
            "map": {"rows": [row.center(48, ".") for row in aisles]},
            "targets": [[random.randrange(48), random.randrange(32)] for _ in range(50)],
        },
        "traffic": {
            "map": {"rows": [row.replace("3", ".") for row in rows]},
            "agents": [{"start": at} for at in random.sample(cells, 8)],
            "targets": targets(24),
            **{"objective": "longest", "avoid": True, "allow_unserved": True},
        },
    }


def test_the_plan_is_that_of_the_command_with_the_same_libraries(app, command, browser):
    without_clp = replace(command, executable=command.executable.with_name("gridtour_without_clp"))
    # The WebAssembly is the same in every browser.
    chosen = jobs() if browser.browser_type.name == "chromium" else {"trips": jobs()["trips"]}
    unequal = []
    for name, job in chosen.items():
        app.home()
        app.add(job_json=json.dumps(job))
        expect(app.page.locator("#work")).to_be_visible()
        if app.plan() != without_clp.plan("job.json", "--compare"):
            unequal.append(name)
    assert unequal == []


def test_groups_give_a_plan_each(app):
    app.add(points_csv="Van,x,y\na,0,0\nb,5,5\na,3,4\nb,5,9\n")
    app.unfold("Stops and trips")
    app.field("group_by").select_option("Van")
    assert [(plan["group"], plan["cost"]) for plan in app.plan()] == [("a", 5), ("b", 4)]
    app.press("Waypoints")
    expect(app.page.locator("#notices")).to_contain_text("Waypoints:")


def test_a_cost_that_leaves_groups_out_says_so(app):
    app.add(floor_txt="S.#.", stops_csv="Van,x,y\na,1,0\nb,3,0\n")
    app.unfold("Stops and trips")
    app.field("group_by").select_option("Van")
    expect(app.status).to_have_text("1, no plan for 1 of 2 groups")
