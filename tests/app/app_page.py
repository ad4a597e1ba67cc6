"""What a user does on the app's page."""

import json
import shlex

import xlsxwriter
from playwright.sync_api import expect

AISLES = "START,,,,\n,A1,B1,,C1\n,A2,B2,,C2\n,A3,B3,,C3\n,,,,DEPOT\n"
PICKS = "Order No,Slot,Item,Kg\n1,A1,Nails,2\n2,C3,Glue,1\n1,B2,Tape,3\n3,C1,Lamp,4\n2,A3,Saw,1\n"


def write_workbook(path, sheets):
    """From each sheet's name to its cells, as CSV."""
    with xlsxwriter.Workbook(path, {"strings_to_numbers": True}) as book:
        for name, text in sheets.items():
            sheet = book.add_worksheet(name)
            for number, line in enumerate(text.splitlines()):
                sheet.write_row(number, 0, line.split(","))
    return path


class App:
    def __init__(self, page, file, command, downloads):
        self.page = page
        self.address = file.as_uri()
        self.command = command
        self.downloads = downloads
        self.status = page.locator("#status")
        page.goto(self.address)
        expect(page.locator("#start")).to_be_visible()

    def field(self, key):
        return self.page.locator(f'[id="key-{key}"]')

    def fault(self, key):
        return self.page.locator(f"#key-{key}-fault")

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()

    def add(self, *files, **texts):
        """A keyword's last _ stands for the dot of the file's name."""
        named = (self.command.write(".".join(key.rsplit("_", 1)), it) for key, it in texts.items())
        paths = [self.command.folder / name for name in (*files, *named)]
        self.page.set_input_files("#chooser", paths)

    def home(self):
        self.page.click(".brand")
        expect(self.page.locator("#start")).to_be_visible()

    def plan(self):
        """Plans what is open, and returns the plan or plans."""
        self.page.click("#tab-floor")
        self.page.keyboard.press("Control+Enter")
        expect(self.page.locator("#verdict")).to_be_visible()
        plans = [json.loads(line) for line in self.save("JSON").read_bytes().splitlines()]
        return plans if len(plans) > 1 else plans[0]

    def save(self, label):
        """Presses a button that downloads a file, and returns its path in the command's folder."""
        if self.page.context.browser.browser_type.name == "firefox":
            self.press(label)
            saved = self._await_download()
            return saved.replace(self.command.folder / saved.name)
        with self.page.expect_download() as saving:
            self.press(label)
        path = self.command.folder / saving.value.suggested_filename
        saving.value.save_as(path)
        return path

    def _await_download(self):
        """Playwright hears nothing of Firefox's, which are an empty file until they are whole."""
        for _ in range(2400):
            files = list(self.downloads.glob("*"))
            if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size > 0:
                return files[0]
            self.page.wait_for_timeout(50)
        raise TimeoutError("nothing was downloaded")

    def job(self):
        """That of a drawing."""
        return json.loads(self.save("Save job").read_bytes())

    def arguments(self):
        """Those of the equal command, after `gridtour solve`."""
        return shlex.split(self.page.text_content("#command"))[2:]

    def use(self, tool):
        self.page.get_by_role("radio", name=tool, exact=True).check()

    def point_at(self, x, y, columns=24, rows=16):
        """The floor is fitted, with a margin of 16 pixels."""
        box = self.page.locator("#floor").bounding_box()
        scale = min((box["width"] - 32) / columns, (box["height"] - 32) / rows)
        self.page.mouse.move(
            box["x"] + box["width"] / 2 + scale * (x + 0.5 - columns / 2),
            box["y"] + box["height"] / 2 + scale * (y + 0.5 - rows / 2),
        )

    def drag(self, *cells, **size):
        self.point_at(*cells[0], **size)
        self.page.mouse.down()
        for cell in cells[1:]:
            self.point_at(*cell, **size)
        self.page.mouse.up()
