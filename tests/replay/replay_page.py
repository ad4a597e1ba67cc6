"""Ways to look at a replay page as its reader does."""

ADDRESS = "http://localhost/plan.html"
ELSEWHERE = "http://localhost/elsewhere.html"
DESKTOP = {"viewport": {"width": 1000, "height": 600}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CORRIDOR = "S..*..*...\n"
FITTED_MARGIN = 24

# Each canvas notes the texts that are on it, with their left and right ends and their baseline.
RECORD_TEXTS = """{
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect } = pen;
  pen.clearRect = function (...values) {
    this.canvas.texts = [];
    clearRect.apply(this, values);
  };
  pen.fillText = function (text, x, y, ...rest) {
    const { width } = this.measureText(text);
    const left = this.textAlign === "center" ? x - width / 2 : x;
    this.canvas.texts?.push([text.trim(), [left, left + width, y]]);
    fillText.call(this, text, x, y, ...rest);
  };
}"""


def settle(page):
    page.evaluate(
        "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )


def chosen_stop(page):
    return page.locator("#rows [aria-selected=true] span").first


def drawing(page):
    settle(page)
    return page.evaluate("document.getElementById('marks').toDataURL()")


def texts_on(page, canvas):
    settle(page)
    return dict(page.evaluate("(id) => document.getElementById(id).texts", canvas))


def pixels_across(page, canvas, y):
    """Each pixel of one row of a canvas, as red, green, blue and alpha."""
    settle(page)
    values = page.evaluate(
        """([id, y]) => {
          const canvas = document.getElementById(id);
          return [...canvas.getContext("2d").getImageData(0, y, canvas.width, 1).data];
        }""",
        [canvas, y],
    )
    return [tuple(values[k : k + 4]) for k in range(0, len(values), 4)]


def pixels_to_a_unit(page):
    """By the scale bar."""
    settle(page)
    length = float(page.inner_text("#scale-length").split()[0])
    return page.locator("#scale-bar").bounding_box()["width"] / length


class FittedMap:
    """Where the cells of a map are on the stage, while all of it is in sight."""

    def __init__(self, page, columns, rows):
        settle(page)
        self.page = page
        box = page.locator("#stage").bounding_box()
        width, height = box["width"], box["height"]
        self.side = min((width - 2 * FITTED_MARGIN) / columns, (height - 2 * FITTED_MARGIN) / rows)
        self.corner = (width - columns * self.side) / 2, (height - rows * self.side) / 2

    def centre(self, x, y):
        return self.corner[0] + (x + 0.5) * self.side, self.corner[1] + (y + 0.5) * self.side

    def click(self, x, y):
        self.page.click("#stage", position=dict(zip("xy", self.centre(x, y), strict=True)))

    def is_painted(self, canvas, x, y):
        across, down = self.centre(x, y)
        return pixels_across(self.page, canvas, int(down))[int(across)][3] > 0

    def holds(self, x, y, text_place):
        left, right, baseline = text_place
        across, down = self.centre(x, y)
        return max(across - left, right - across, abs(baseline - down)) < self.side / 2
