"""An error stands beside its cause, and nothing that was entered is lost."""

import re

from playwright.sync_api import expect

from .app_page import AISLES, PICKS


def test_a_bad_value_is_marked_at_its_field(app):
    app.add(floor_csv=AISLES, picks_csv=PICKS)
    for key, text, cause in [
        ("capacity", "lots", "Expected a number"),
        ("speed", "-1", "-1"),
        ("agents", "0", "from 1"),
        ("depots", "Z9", "Z9"),
        ("start", "99,99", "outside"),
    ]:
        app.field(key).fill(text)
        expect(app.fault(key)).to_contain_text(cause)
        expect(app.field(key)).to_have_attribute("aria-invalid", "true")
        expect(app.field(key)).to_have_value(text)
        expect(app.fault(key)).not_to_contain_text(re.compile("--|`"))
        app.field(key).fill("")
        expect(app.status).to_contain_text("optimal")


def test_a_bad_row_is_shown_however_far_down(app):
    app.add(floor_csv=AISLES, picks_csv=PICKS + "4,A2,Rope,1\n" * 90 + "5,A2,Chain,heavy\n")
    app.press("Use these")
    expect(app.fault("targets")).to_contain_text("picks.csv: row 97")
    expect(app.page.locator("#rows .faulty").first).to_contain_text("Chain")
    # Asked in one step, since the rows may be drawn again between two.
    app.page.wait_for_function("""() => {
      const [rows, cause] = ["#rows", "#rows .cause"].map(
        (it) => document.querySelector(it)?.getBoundingClientRect());
      return rows.top < cause?.top && cause.top < rows.bottom;
    }""")


def test_stops_that_cannot_be_served_are_named_by_row(app):
    app.add(floor_csv=AISLES, picks_csv=PICKS.replace("3,C1", "\n3,C7"))
    expect(app.status).to_have_text("There is no plan")
    expect(app.page.locator("#rows .faulty").first).to_contain_text("Lamp")
    app.page.click("#tab-plan")
    expect(app.page.locator("#unserved li")).to_contain_text("Row 6, C7: The floor has no bin")
    app.press("Plan the rest")
    expect(app.page.locator("#unserved h2")).to_have_text("1 stop left out")
    expect(app.page.locator("#summary")).to_contain_text("4 stops")


def test_a_file_that_cannot_be_read_changes_nothing(app, command):
    app.add(floor_csv=AISLES, picks_csv=PICKS)
    expect(app.status).to_contain_text("optimal")
    (command.folder / "cut.xlsx").write_bytes(b"PK\x03\x04 and no more")
    app.add("cut.xlsx", broken_json='{"map": ', twice_json='{"seed": 1, "seed": 2}')
    expect(app.page.locator("#notices")).to_contain_text(re.compile("twice.json: .*seed"))
    expect(app.page.locator("#notices")).to_contain_text("cut.xlsx: this is a workbook that is dam")
    expect(app.page.locator("#notices")).to_contain_text("broken.json: line 1")
    expect(app.field("targets")).to_have_value("picks.csv")


def test_a_reload_loses_nothing(app):
    app.add(floor_csv=AISLES, picks_csv=PICKS)
    app.press("Use these")
    app.field("capacity").fill("half typed")
    expect(app.fault("capacity")).to_be_visible()
    app.page.reload()
    expect(app.field("capacity")).to_have_value("half typed")
    expect(app.page.locator("#column-order")).to_have_value("Order No")
    expect(app.page.locator("#rows")).to_contain_text("Nails")
    app.home()
    app.page.get_by_role("link", name="Puzzle: squirrel").click()
    app.home()
    app.page.get_by_role("link", name="floor.csv").click()
    expect(app.field("capacity")).to_have_value("half typed")


def test_running_out_of_memory_loses_nothing(app):
    """Each group is a copy of the job, with all its agents."""
    rows = "".join(f"{k},{k % 50},{k // 50}\n" for k in range(20_000))
    app.add(points_csv="Day,x,y\n" + rows)
    app.field("agents").fill("10000")
    app.unfold("Stops and trips")
    app.field("group_by").select_option("Day")
    app.page.click("#plan")
    expect(app.status).to_contain_text("more memory than the browser gives")
    app.field("agents").fill("")
    app.field("group_by").select_option("")
    app.field("time_limit").fill("0")
    assert app.plan()["status"] == "feasible"


def test_a_job_that_ended_the_page_is_not_planned_again_unasked(app):
    app.add(floor_csv=AISLES, picks_csv=PICKS)
    expect(app.status).to_contain_text("optimal")
    crash = "if (self === top) sessionStorage.setItem('gridtour-planning', location.hash.slice(1))"
    app.page.add_init_script(crash)
    app.page.reload()
    expect(app.page.locator("#notices")).to_contain_text("ended while it was planning")
    expect(app.field("targets")).to_have_value("picks.csv")
    expect(app.status).to_be_empty()
    assert app.plan()["status"] == "optimal"


def test_a_limit_with_no_column_to_count_is_cautioned(app):
    app.add(floor_csv=AISLES, picks_csv=PICKS)
    app.field("capacity").fill("6")
    expect(app.fault("capacity")).to_contain_text("each row counts as 1")
    app.press("Use these")
    expect(app.fault("capacity")).to_be_hidden()


def test_a_typed_row_has_its_fault_below_it(app):
    app.press("Draw a floor")
    app.press("Add a stop")
    expect(app.status).to_have_text("Add some stops.")
    app.page.keyboard.type("40,1")
    expect(app.page.locator("#each-stop .fault")).to_contain_text("It is outside the floor")
    app.unfold("Each picker or robot")
    app.press("Add a picker or robot")
    app.page.keyboard.type("99,99")
    expect(app.page.locator("#each-agent .fault").nth(1)).to_contain_text("Its start 99,99")
