"""The replay page under a reader's hands: with a mouse, with fingers, and inside a frame."""

import pytest
from playwright.sync_api import expect

from .replay_page import CORRIDOR, ELSEWHERE, PHONE, chosen_stop, drawing, pixels_to_a_unit, settle

FIELD = ("*" * 10 + "\n") * 10
HOST = """<input autofocus><br>
<iframe sandbox="allow-scripts" width="340" height="480" style="border: 0"
        srcdoc="{srcdoc}"></iframe>"""


@pytest.fixture
def groups(command):
    picks = command.write("picks.csv", "order,x,y,name\nA,1,0,first\nB,4,0,second\n")
    return [command.write("map.txt", CORRIDOR), "--targets", picks, "--group-by", "order"]


def move_fingers(page, *moments):
    """Each moment has a pixel for each finger."""
    session = page.context.new_cdp_session(page)
    for k, fingers in enumerate(moments):
        points = [{"x": x, "y": y} for x, y in fingers]
        kind = "touchMove" if k else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_view_outlasts_a_resize_and_a_change_of_focus(replay):
    page = replay("-", stdin=FIELD)
    page.keyboard.type("++")
    zoomed, scale = drawing(page), pixels_to_a_unit(page)
    for _ in range(4):
        page.keyboard.press("Tab")
        assert drawing(page) == zoomed
    page.set_viewport_size({"width": 700, "height": 500})
    assert pixels_to_a_unit(page) == scale
    page.set_viewport_size({"width": 1000, "height": 600})
    assert drawing(page) == zoomed


def test_going_back_shows_the_chosen_group_everywhere(replay, groups):
    page = replay(*groups)
    page.select_option("#group", index=1)
    chosen = drawing(page)
    page.goto(ELSEWHERE)
    page.go_back()
    expect(page.locator("#group")).to_have_value("B: Cost 4, optimal")
    expect(page.locator("#headline")).to_have_text("B: Cost 4, optimal")
    expect(page.locator("#stop-1")).to_contain_text("second")
    assert drawing(page) == chosen


def test_the_keys_work_after_a_click_on_any_control(replay, groups):
    page = replay(*groups)
    for control in "#zoom-in", "#scrub", "#speed", "#group", "#agents button", "#stop-1":
        page.click(control)
        if control in ("#speed", "#group"):
            page.keyboard.press("Escape")
        page.keyboard.type("0[[[[")
        fitted = drawing(page)
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_text("Pause")
        page.keyboard.type(" ,")
        expect(page.locator("#clock")).to_have_text("0 of 1")
        assert drawing(page) == fitted
        page.keyboard.press("ArrowLeft")
        assert drawing(page) != fitted


def test_a_control_that_was_reached_by_tab_keeps_its_own_keys(replay):
    page = replay("-", stdin=CORRIDOR)
    page.click("#scrub")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#speed")).to_have_value("2")
    page.keyboard.type("..")
    expect(page.locator("#clock")).to_have_text("6 of 6")


def test_on_a_phone_the_map_has_room_and_can_be_pinched(replay):
    page = replay("-", stdin=FIELD, device=PHONE)
    assert page.locator("#stage").bounding_box()["height"] > 0.6 * PHONE["viewport"]["height"]
    scale = pixels_to_a_unit(page)
    move_fingers(page, *([(180 - reach, 250), (180 + reach, 250)] for reach in (40, 60, 80)))
    assert pixels_to_a_unit(page) == pytest.approx(2 * scale, rel=0.05)
    expect(page.locator("#clock")).to_have_text("0 of 99")


def test_on_a_phone_a_swipe_scrolls_the_list_and_a_tap_chooses(replay):
    page = replay("-", stdin=FIELD, device=PHONE)
    page.tap("#show-lists")
    page.tap("#stop-2")
    expect(page.locator("#clock")).to_have_text("2 of 99")
    top = page.locator("#stops").bounding_box()["y"]
    move_fingers(page, *([(150, top + down)] for down in range(130, 0, -20)))
    expect(page.locator("#stop-0")).not_to_be_in_viewport()
    expect(page.locator("#clock")).to_have_text("2 of 99")


def test_it_works_in_a_small_sandboxed_frame_and_leaves_the_focus_alone(replay, groups):
    page = replay(*groups, host=HOST)
    frame = page.frames[-1]
    settle(frame)
    expect(page.locator("input")).to_be_focused()
    for control in "#group", "#fit", "#play", "#speed", "#show-lists", "#scale-length":
        expect(frame.locator(control)).to_be_in_viewport(ratio=1)
    assert frame.locator("#stage").bounding_box()["height"] >= 240
    frame.select_option("#group", index=1)
    frame.click("#show-lists")
    page.keyboard.press("End")
    expect(chosen_stop(frame)).to_have_text("1")
    expect(frame.locator("#card")).to_contain_text("second")
