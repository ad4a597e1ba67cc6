"""The replay page, in headless Chromium."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from .replay_page import CORRIDOR, chosen_stop, drawing

WALKED_PIXELS = """() => {
  const canvas = document.getElementById("walked");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((value, k) => k % 4 === 3 && value > 127).length;
}"""


def test_it_plays_to_the_end_at_the_chosen_speed(replay):
    page = replay("-", "--speed", "2", stdin=CORRIDOR)
    page.select_option("#speed", "16")
    page.click("#play")
    expect(page.locator("#clock")).to_have_text("6 of 6 (3 s)")
    expect(page.locator("#play")).to_have_text("Play")
    expect(chosen_stop(page)).to_have_text("2")


def test_scrubbing_draws_and_wipes_the_walked_line(replay):
    page = replay("-", stdin=CORRIDOR)
    pixels = {}
    for share, clock in ("1", "6 of 6"), ("0.5", "3 of 6"), ("0", "0 of 6"):
        page.fill("#scrub", share)
        expect(page.locator("#clock")).to_have_text(clock)
        pixels[share] = page.evaluate(WALKED_PIXELS)
    assert pixels["0"] == 0 < pixels["0.5"] == pytest.approx(pixels["1"] / 2, rel=0.05)


def test_it_works_from_the_keyboard(replay):
    page = replay("-", stdin=CORRIDOR)
    for key, clock in (".", "3 of 6"), ("End", "6 of 6"), (",", "3 of 6"), ("Home", "0 of 6"):
        page.keyboard.press(key)
        expect(page.locator("#clock")).to_have_text(clock)
    page.keyboard.type("[[[[ ")
    expect(page.locator("#speed")).to_have_value("0.0625")
    expect(page.locator("#play")).to_have_text("Pause")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    page.press("#stops", "ArrowDown")
    expect(chosen_stop(page)).to_have_text("1")


def test_it_pans_and_zooms(replay):
    page = replay("-", stdin=CORRIDOR)
    fitted = drawing(page)

    def drag():
        page.mouse.down()
        page.mouse.move(350, 200)
        page.mouse.up()

    for change in (
        lambda: page.keyboard.press("+"),
        lambda: page.keyboard.press("ArrowLeft"),
        lambda: page.dispatch_event("#stage", "wheel", {"deltaY": -100}),
        lambda: page.click("#zoom-out"),
        drag,
    ):
        page.mouse.move(300, 200)
        change()
        assert drawing(page) != fitted
        page.click("#fit")
        assert drawing(page) == fitted


def test_the_list_and_the_map_choose_each_others_stops(replay):
    page = replay("-", stdin="S.*.*\n")
    page.click("#stage")
    expect(chosen_stop(page)).to_have_text("1")
    page.click("#stop-2")
    expect(page.locator("#clock")).to_have_text("4 of 4")


def test_each_agent_shows_its_cost_and_load(replay):
    page = replay("-", "--agents", "2", "--objective", "longest", stdin="*..D..*\n")
    page.fill("#scrub", "0.75")
    agents = page.locator("#agents button")
    expect(agents).to_have_text([f"Agent {k}: 4.5 of 6, load 1" for k in range(2)])
    agents.last.click()
    expect(agents.last).to_have_attribute("aria-pressed", "true")


def test_groups_are_chosen_and_names_stay_text(replay, command):
    name = "</script><img src=x onerror=alert(1)><!-- \\ {{script}} 선반"
    command.write("picks.csv", f"order,x,y,name\nA,1,0,\n<b>B</b>,4,0,{name}\n<b>B</b>,9,9,<i>\n")
    options = ["--targets", "picks.csv", "--group-by", "order", "--allow-unserved"]
    page = replay("-", *options, stdin=CORRIDOR)
    page.select_option("#group", index=1)
    expect(page.locator("#headline")).to_have_text("<b>B</b>: Cost 4, optimal")
    expect(page.locator("#stop-1 span").nth(1)).to_have_text(name)
    expect(page.locator("#unserved .label")).to_have_text("<i>: outside the map")


def test_a_job_with_no_plan_has_a_page(replay):
    page = replay("-", stdin="S#*\n", code=1)
    page.keyboard.type(". ")
    expect(page.locator("#headline")).to_have_text("No plan")


def test_ten_thousand_stops_make_only_the_rows_in_sight(replay):
    page = replay("-", "--strategy", "nearest", stdin=("*" * 100 + "\n") * 100)
    page.keyboard.press("End")
    expect(chosen_stop(page)).to_have_text("9999")
    expect(chosen_stop(page)).to_be_in_viewport()
    assert page.locator("#rows .row").count() < 40


def test_costs_have_the_unit_of_the_report(replay):
    expect(replay("-", "--cell-size", "2", stdin=CORRIDOR).locator("#clock")).to_have_text(
        "0 of 12 m"
    )


@pytest.mark.parametrize("name", ["WMW-MM{}-WWM", "Ящик ЖШ{}", "bay (j{})"])
def test_the_labels_of_a_picture_do_not_overlap_as_rendered(browser, command, name):
    rows = "".join(f"{k % 10},{k // 10},{name.format(k)}\n" for k in range(40))
    options = ["--targets", command.write("t.csv", "x,y,name\n" + rows), "--strategy", "given"]
    command.run("solve", "-", *options, "-o", "plan.svg", stdin=("." * 24 + "\n") * 8)
    with browser.new_page() as page:
        page.goto((command.folder / "plan.svg").as_uri())
        boxes = [label.bounding_box() for label in page.locator(".labels text").all()]
    assert len(boxes) > 10
    for a, b in combinations(boxes, 2):
        across = min(a["x"] + a["width"] - b["x"], b["x"] + b["width"] - a["x"])
        assert across < 1 or abs(a["y"] - b["y"]) > 0.85 * a["height"]


def test_a_link_is_a_dashed_jump_that_takes_its_own_time(replay, command):
    link = {"from": [2, 0], "to": [8, 0], "cost": 20}
    page = replay(command.write("job.json", {"map": {"rows": ["S>.#####.>*"]}, "links": [link]}))
    # The share of a canvas's middle row that is blank, between two shares of its width.
    gaps = """([id, from, to]) => {
      const canvas = document.getElementById(id);
      const { width, height } = canvas;
      const pen = canvas.getContext("2d");
      const row = pen.getImageData(from * width, height / 2, (to - from) * width, 1);
      const alphas = row.data.filter((_, k) => k % 4 === 3);
      return alphas.filter((alpha) => alpha === 0).length / alphas.length;
    }"""
    page.fill("#scrub", "0.125")
    expect(page.locator("#clock")).to_contain_text("3 of")
    assert page.evaluate(gaps, ["moving", 0.26, 0.28]) == 0
    page.keyboard.press("End")
    expect(page.locator("#clock")).to_contain_text("24 of")
    assert 0.1 < page.evaluate(gaps, ["walked", 0.3, 0.7]) < 0.9


def test_a_timed_plan_plays_on_the_clock(replay, command):
    parcel = {"at": [2, 0], "name": "<i>", "earliest": "08:00:10", "service": 6, "to": [6, 0]}
    coin = {"at": [20, 0], "name": "<b>", "prize": 1}
    job = {"start": [0, 0], "shift": ["08:00", None], "targets": [parcel, coin]}
    page = replay(command.write("job.json", job))
    for share, clock, agent in (
        ("0.05", "08:00:01", "1 of 6, load 0"),
        ("0.25", "08:00:05", "2 of 6, load 1, waiting until 08:00:10"),
        ("0.6", "08:00:12", "2 of 6, load 1, working until 08:00:16"),
        ("0.9", "08:00:18", "4 of 6, load 1"),
    ):
        page.fill("#scrub", share)
        expect(page.locator("#clock")).to_have_text(f"{clock} of 08:00:20")
        expect(page.locator("#agents button")).to_have_text(f"Agent 0: {agent}")
    page.click("#stop-1")
    expect(page.locator("#clock")).to_contain_text("08:00:02 of")
    expect(page.locator("#stop-2")).to_contain_text("<i> (from 1)")
    expect(page.locator("#skipped li")).to_have_text("<b>")
    expect(page.locator("#unserved")).to_be_hidden()


def test_it_goes_tick_by_tick_and_shows_who_waits(replay, command):
    agents = [{"start": [0, 0], "end": [2, 0]}, {"start": [0, 0], "end": [3, 0]}]
    job = command.write("job.json", {"map": {"rows": ["...."]}, "agents": agents})
    page = replay(job, "--avoid")
    first, second = page.locator("#agents button").all()
    expect(first).to_have_text("Agent 0: 0 of 2 steps, waiting until tick 1")
    page.keyboard.type(">><>")
    expect(page.locator("#clock")).to_have_text("tick 2 of 3")
    expect(first).to_have_text("Agent 0: 1 of 2 steps")
    expect(second).to_have_text("Agent 1: 2 of 3 steps")
