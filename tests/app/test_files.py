"""Files in, and files out."""

import shutil
import zipfile

from playwright.sync_api import expect

from .app_page import AISLES, PICKS, write_workbook


def test_a_workbook_becomes_pick_sheets(app, command):
    sheets = {"Notes": "Monday", "Picks": "Today's picks\n\n" + PICKS, "Floor": AISLES}
    app.add(write_workbook(command.folder / "my day.xlsx", sheets))
    expect(app.field("map")).to_have_value("my day.xlsx / Floor")
    expect(app.field("targets")).to_have_value("my day.xlsx / Picks")
    expect(app.page.locator("#column-location")).to_have_value("Slot")
    expect(app.page.locator("#rows tbody tr").first).to_contain_text("Nails")
    app.press("Use these")
    expect(app.page.locator("#column-order")).to_have_value("Order No")
    app.field("orders_per_trip").fill("2")
    app.field("cell_size").fill("1,5")
    plan = app.plan()

    arguments = app.arguments()
    assert {"order=Order No", "load=Kg", "1.5"} <= {*arguments}
    assert plan == command.plan(*arguments)
    assert "valid: cost" in command.run("check", *arguments, "--plan", "plan.json").stdout
    outputs = ["-o", "own.csv", "-o", "own.xlsx", "--sheets", "own.html", "--heat-map", "own.svg"]
    command.run("solve", *arguments, *outputs)
    for label, own in (
        ("Stop list", "own.csv"),
        ("Pick sheets", "own.html"),
        ("Heat map", "own.svg"),
    ):
        assert app.save(label).read_bytes() == (command.folder / own).read_bytes()
    with zipfile.ZipFile(app.save("Workbook")) as book:
        own = zipfile.ZipFile(command.folder / "own.xlsx")
        sheets = [name for name in own.namelist() if "worksheets/" in name]
        assert [book.read(name) for name in sheets] == [own.read(name) for name in sheets]


def test_a_saved_job_opens_here_and_in_the_command(app, command):
    app.add(floor_csv=AISLES, picks_csv=PICKS)
    app.press("Use these")
    app.field("capacity").fill("6")
    plan = app.plan()
    saved = app.save("Save job")
    zipfile.ZipFile(saved).extractall(command.folder / "unpacked")
    assert command.plan("unpacked/job.json") == plan
    app.home()
    app.add(saved)
    expect(app.field("capacity")).to_have_value("6")
    assert app.plan() == plan


def test_a_robot_map_asks_for_its_picture_and_gives_waypoints(app, command, root):
    shutil.copytree(root / "examples" / "robot", command.folder, dirs_exist_ok=True)
    moved = command.read("map.yaml").replace("map.png", "/somewhere/else/Map.PNG")
    app.add(elsewhere_yaml=moved)
    expect(app.fault("map")).to_have_text("This needs the file Map.PNG. Add it too.")
    app.add("map.png", "waypoints.csv", "keep_out.yaml", "keep_out.pgm")
    expect(app.field("keep_out")).to_have_value("keep_out.yaml")
    expect(app.field("map")).to_have_value("elsewhere.yaml")
    app.field("start").fill("-6, 0")
    app.plan()
    expect(app.page.locator("#settings")).to_contain_text("It will look for /somewhere/else/Map")
    command.run("solve", "map.yaml", *app.arguments()[1:], "-o", "own.yaml")
    assert app.save("Waypoints").read_text() == command.read("own.yaml")


def test_a_tiled_level_is_shown_with_its_tiles(app, root):
    app.add(root / "examples/game/dungeon.tmx")
    expect(app.field("wall_tiles")).to_have_value("2,7")
    expect(app.field("objects")).to_have_value("Things")
    app.field("wall_tiles").fill("")
    expect(app.fault("wall_tiles")).to_contain_text("which tile numbers are walls")
    app.field("wall_tiles").fill("2-6")
    app.field("tile_costs").fill("7:5")
    expect(app.fault("tile_costs")).to_have_text("Expected a number")
    app.field("tile_costs").fill("7=5")
    assert len(app.plan()["routes"][0]["stops"]) == 7


def test_a_table_of_bins_may_come_first(app):
    app.add(bins_csv="location,x,y\nA1,0,0\nA2,3,4\nA3,9,9\n")
    expect(app.field("targets")).to_have_value("bins.csv")
    app.add(picks_csv="Bin\nA1\nA2\n")
    expect(app.field("bins")).to_have_value("bins.csv")
    expect(app.status).to_have_text("5, optimal")


def test_a_puzzle_opens_in_its_own_format(app):
    app.add(nuts_txt="5, 7, [2,2], [4,4], [[3,0], [2,5]]")
    expect(app.status).to_have_text("12, optimal")


def test_another_encoding_is_chosen_from_a_list(app, command):
    picks = "Bin;Größe\nÄ1;groß\n"
    for encoding in "windows-1252", "utf-16":
        app.home()
        (command.folder / "picks.csv").write_bytes(picks.encode(encoding))
        app.add("picks.csv", floor_csv=AISLES.replace("A1", "ä1"))
        app.fault("targets").get_by_role("button", name="Encoding of the stops").click()
        app.page.locator("select:focus").select_option(encoding)
        expect(app.page.locator("#rows")).to_contain_text("groß")
        app.press("Use it")
        expect(app.status).to_contain_text("optimal")


def test_a_newer_copy_of_a_file_keeps_its_settings(app):
    app.add(floor_csv=AISLES, picks_csv=PICKS)
    app.press("Use these")
    expect(app.page.locator("#column-load")).to_have_value("Kg")
    app.add(picks_csv=PICKS + "4,B1,Rope,9\n")
    expect(app.page.locator(".rows h2")).to_contain_text("6 stops")
    expect(app.page.locator("#column-load")).to_have_value("Kg")
    app.add(tuesday_csv=PICKS.replace("Kg", "Weight"))
    expect(app.page.locator("#column-load")).to_have_value("Weight")


def test_users_text_stays_text(app):
    markup = "<img src=x onerror=alert(1)></script>"
    app.add(floor_csv=AISLES, **{"<b>_csv": f"Bin,{markup}\nA1,{markup}\n{markup},1\n"})
    expect(app.page.locator("#rows")).to_contain_text(markup)
    app.plan()
    expect(app.page.locator("#unserved")).to_contain_text(markup)
    expect(app.page.frame_locator("iframe").locator("#headline")).to_be_visible()
    assert [frame.locator("img").count() for frame in app.page.frames] == [0, 0]
