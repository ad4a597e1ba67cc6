"""The examples, and the file itself."""

import json

from playwright.sync_api import expect

ANSWERS = {
    "A robot's patrol": "50.73 m, optimal",
    "Loot in a dungeon": "64, optimal",
    "Puzzle: battlefield": "39",
    "Puzzle: eighty-six": "28, optimal",
    "Puzzle: squirrel": "51, optimal",
    "A day in a warehouse": "above the optimum",
}


def test_every_key_and_choice_has_its_place(app, root):
    schema = json.loads((root / "schema" / "job.schema.json").read_text())["properties"]
    app.press("Draw a floor")
    expect(app.field("map")).to_be_visible()
    fieldless = {key for key in schema if app.field(key).count() == 0}
    sheets = {"sheet", "targets_sheet", "bins_sheet"}  # They are chosen with their files.
    assert fieldless == {"$schema", "version", "matrix", "threads", *sheets}
    for key in "objective", "moves", "unknown", "strategy", "path", "format":
        offered = app.field(key).locator("option").evaluate_all("all => all.map((it) => it.value)")
        assert {*offered} - {""} == {*schema[key]["enum"]}


def test_each_example_is_planned_as_it_opens(app):
    for title, answer in ANSWERS.items():
        app.home()
        app.page.get_by_role("link", name=title).click()
        expect(app.status).to_contain_text(answer)
    expect(app.page.locator("#summary")).to_contain_text("780 stops in 300 orders")
    expect(app.page.locator("#summary")).to_contain_text("this plan saves")
    expect(app.page.frame_locator("iframe").locator("#headline")).to_contain_text("Cost")
    app.page.go_back()
    expect(app.page.locator("#start")).to_be_visible()
    expect(app.page.locator("#kept")).to_be_hidden()


def test_nothing_is_wider_than_a_phone(app):
    app.page.set_viewport_size({"width": 360, "height": 720})
    overflows = """() => [...document.querySelectorAll("html, header, main, main > div")]
      .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.id || it.tagName)"""
    assert app.page.evaluate(overflows) == []
    app.page.get_by_role("link", name="A robot's patrol").click()
    expect(app.page.locator("#verdict")).to_be_visible()
    for tab in "plan", "floor", "settings":
        app.page.click(f"#tab-{tab}")
        assert app.page.evaluate(overflows) == []
        assert 0 < app.page.locator("#plan").bounding_box()["y"] < 680
