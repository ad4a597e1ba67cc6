"""Drawing a floor, which is planned again at each change."""

from playwright.sync_api import expect


def begin(app):
    app.press("Draw a floor")
    expect(app.page.get_by_role("radio", name="Stop")).to_be_checked()


def test_walls_arrows_and_places_with_undo(app, command):
    begin(app)
    app.drag((5, 1))
    expect(app.status).to_have_text("4, optimal")
    app.use("Wall")
    app.drag((3, 0), (3, 3))
    expect(app.status).to_have_text("10, optimal")
    app.use("Arrow")
    app.drag((4, 4), (3, 4))
    expect(app.status).to_have_text("12, optimal")
    assert [row[3:5] for row in app.job()["map"]["rows"][:6]] == [*["#."] * 4, "<<", ".."]
    app.page.keyboard.press("Control+z")
    expect(app.status).to_have_text("10, optimal")
    app.press("Redo")
    expect(app.status).to_have_text("12, optimal")
    app.use("Erase")
    app.drag((3, 1))
    app.use("Depot")
    app.drag((9, 1))
    expect(app.status).to_have_text("8, optimal")
    app.use("Another start")
    app.drag((6, 1))
    expect(app.field("agents")).to_have_value("2")
    assert app.job()["agents"] == [{}, {"start": [6, 1]}]
    assert app.plan() == command.plan(*app.arguments())


def test_it_is_all_done_by_keyboard(app):
    begin(app)
    keyboard = app.page.keyboard
    app.page.get_by_role("radio", name="Stop").focus()
    for key in "Tab", "ArrowLeft", "Space":
        keyboard.press(key)
    expect(app.page.locator(".position")).to_have_text("11, 8 · stop")
    expect(app.status).to_have_text("17, optimal")
    for key in "Shift+Tab", *["ArrowLeft"] * 4, "Tab", "ArrowUp", "Shift+ArrowLeft":
        keyboard.press(key)
    assert app.job()["map"]["rows"][7][9:13] == ".##."


def test_a_text_map_keeps_its_places_when_it_is_drawn_on(app):
    app.add(floor_txt="S...*\n.....\nD...*\n")
    expect(app.status).to_have_text("10, optimal")
    app.use("Wall")
    app.drag((2, 0), columns=5, rows=3)
    expect(app.status).to_have_text("12, optimal")
    expect(app.field("depots")).to_have_value("0,2")
    app.page.get_by_label("Load of stop 2").fill("3")
    app.field("capacity").fill("3")
    expect(app.status).to_have_text("20, optimal")
