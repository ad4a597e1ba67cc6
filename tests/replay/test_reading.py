"""What the replay page tells its reader."""

import re

import pytest
from playwright.sync_api import expect

from .replay_page import (
    CORRIDOR,
    PHONE,
    FittedMap,
    chosen_stop,
    pixels_across,
    pixels_to_a_unit,
    texts_on,
)

# An aisle between two racks, each of which has another at its back.
RACKS = ",,START,,\nX1,A1,,B1,Y1\nX2,A2,,B2,Y2\nX3,A3,,B3,Y3\n"


@pytest.fixture
def warehouse(replay, command):
    def show(*bins):
        picks = command.write("picks.csv", "\n".join(["location", *bins]))
        page = replay(command.write("racks.csv", RACKS), "--targets", picks, "--strategy", "given")
        return page, FittedMap(page, 5, 4)

    return show


def test_a_robot_has_a_position_and_a_scale_in_metres(replay, root):
    page = replay(root / "examples/robot/map.yaml", "--start", "-6,0", "--target", "-4,0")
    expect(page.locator("#position")).to_have_text("Agent 0 at -5.975, 0.025 m")
    expect(page.locator("#scale-length")).to_have_text(re.compile(r"^[\d.]+ m$"))
    page.keyboard.press("End")
    expect(page.locator("#card")).to_contain_text("At -3.975, 0.025 m")


def test_the_scale_bar_is_as_long_as_it_says(replay):
    page = replay("-", "--cell-size", "2", stdin=CORRIDOR)
    assert 2 * pixels_to_a_unit(page) == pytest.approx(FittedMap(page, 10, 1).side, rel=0.01)


def test_points_with_no_map_have_their_own_coordinates(replay, command):
    page = replay(command.write("job.json", {"start": [10, 20], "targets": [[40.5, -60]]}))
    page.keyboard.press("End")
    expect(page.locator("#card")).to_contain_text("At 40.5, -60")
    expect(page.locator("#position")).to_have_text("Agent 0 at 40.5, -60")


def test_a_click_on_any_bin_gives_its_name_and_position(warehouse):
    page, cells = warehouse("A2")
    cells.click(4, 3)
    expect(page.locator("#card")).to_have_text(re.compile(r"Bin Y3\s+At 4, 3"))
    cells.click(1, 2)
    expect(page.locator("#card")).to_contain_text("At 2, 2 · bin A2 at 1, 2")


def test_picked_bins_are_marked_and_labelled_on_their_own_racks(warehouse):
    page, cells = warehouse("A2", "B2", "B2", "A3")
    texts = texts_on(page, "marks")
    for text, x, y in ("1", 1, 2), ("A2", 1, 2), ("2\u20133", 3, 2), ("B2", 3, 2), ("4", 1, 3):
        assert cells.holds(x, y, texts[text])
    assert cells.is_painted("marks", 1.4, 3.4)
    assert not cells.is_painted("marks", 3.4, 3.4)


def test_of_a_choice_of_bins_the_one_in_the_plan_is_marked(warehouse, command):
    page, _ = warehouse("B2|A2")
    plan = command.plan("racks.csv", "--targets", "picks.csv", "--strategy", "given")
    page.keyboard.press("End")
    expect(page.locator("#card")).to_contain_text(f"bin {plan['routes'][0]['stops'][1]['bin']} at")


def test_all_stops_of_a_shared_cell_can_be_seen_and_chosen(warehouse):
    page, cells = warehouse("A2", "B3", "B2")
    for stop in "1", "3", "1":
        cells.click(2, 2)
        expect(chosen_stop(page)).to_have_text(stop)
    expect(page.locator("#sharing button")).to_have_text(["1 A2", "3 B2"])
    page.click("#sharing button >> nth=1")
    expect(chosen_stop(page)).to_have_text("3")
    # On both sides of the agent, and of its bin.
    highlight = (255, 196, 0, 255)
    row = pixels_across(page, "moving", int(cells.centre(2, 2)[1]))
    assert sum(row[k] == highlight != row[k - 1] for k in range(len(row))) == 4


@pytest.mark.parametrize("device", [{}, {"device": PHONE}])
def test_a_job_with_no_plan_says_which_targets_fail_and_why(replay, device):
    page = replay("-", "--target", "1,0", stdin="S#*\n", code=1, **device)
    page.keyboard.type(". ")
    expect(page.locator("#verdict")).to_contain_text("No plan serves every target.")
    expect(page.locator("#unserved .label").last).to_be_in_viewport()
    expect(page.locator("#unserved")).to_contain_text("on a wall")
    expect(page.locator("#unserved")).to_contain_text("“snap=R”")
    page.click("#unserved button >> nth=-1")
    expect(page.locator("#card")).to_contain_text("At 1, 0")
    assert not re.search("NaN|`", page.inner_text("body"))


def test_a_jam_names_its_agents(replay, command):
    agents = [{"start": [0, 0], "end": [2, 0]}, {"start": [2, 0], "end": [0, 0]}]
    job = command.write("job.json", {"map": {"rows": ["..."]}, "agents": agents})
    page = replay(job, "--avoid", code=1)
    expect(page.locator("#verdict")).to_contain_text("The agents block each other.")
    expect(page.locator("#warnings")).to_contain_text("agents 0")


def test_a_plan_that_goes_nowhere_does_not_play(replay):
    page = replay("-", "--target", "0,0", stdin="S..\n")
    page.keyboard.press("Space")
    expect(page.locator("#clock")).to_have_text("0 of 0")
    expect(page.locator("#play")).to_be_disabled()


def test_the_legend_has_what_is_on_the_map(warehouse):
    page, _ = warehouse("A2")
    entries = set(page.locator("#legend li").all_inner_texts())
    assert entries >= {"start", "stop", "picked bin", "bin", "selected"}
    assert not entries & {"depot", "wall", "link"}


def test_a_long_name_is_shown_in_full_on_demand(replay, command):
    name = "Galvanised coach bolts, " * 5 + "boxed"
    job = {"map": {"rows": ["S..."]}, "targets": [{"at": [3, 0], "name": name}]}
    page = replay(command.write("job.json", job))
    page.click("#stop-1")
    title = page.locator("#card-title")
    expect(title).to_have_text(f"Stop 1: {name}")
    assert title.evaluate("(title) => title.scrollWidth <= title.clientWidth")


@pytest.mark.parametrize("size", ["1.23456", "0.0123456", "1.125", "12345.678"])
def test_numbers_are_rounded_as_in_the_report(replay, command, size):
    job = ["-", "--cell-size", size]
    cost = re.search(r"Cost: +(\S+ m)", command.run("solve", *job, stdin="S*\n").stdout)[1]
    page = replay(*job, stdin="S*\n")
    expect(page.locator("#headline")).to_have_text(f"Cost {cost}, optimal")
    expect(page.locator("#stop-1 .cost")).to_have_text(cost)
    expect(page.locator("#clock")).to_have_text(f"0 of {cost}")


def test_agents_are_told_apart_even_on_one_cell(replay):
    page = replay("-", "--agents", "2", "--objective", "longest", stdin="*..D..*\n")
    numbers = texts_on(page, "moving")
    assert numbers["1"][0] - numbers["0"][1] > 5
