"""Thin walls on a map of many millions of cells."""

import pytest

from .replay_page import FittedMap, pixels_across, pixels_to_a_unit

SIDE = 2200
WALLS = [1091, 1100, 1111]  # Columns, both odd and even. Each has a gap in the first row.
WALL_PIXEL = (0x7D, 0x87, 0x94, 255)


@pytest.fixture
def huge_map(command):
    row = "".join("#" if x in WALLS else "." for x in range(SIDE)) + "\n"
    return command.write("huge.txt", "S" + "." * (SIDE - 2) + "*\n" + row * (SIDE - 1))


def count_stretches(marks):
    return sum(mark and not before for before, mark in zip([False, *marks], marks, strict=False))


def test_the_replay_shows_every_wall_from_afar_and_from_close(replay, huge_map):
    page = replay(huge_map)
    cells = FittedMap(page, SIDE, SIDE)
    middle = int(cells.centre(0, SIDE / 2)[1])
    row = pixels_across(page, "still", middle)
    for wall in WALLS:
        x = int(cells.centre(wall, 0)[0])
        assert min(red for red, *_ in row[x - 1 : x + 2]) < 200
    page.keyboard.type("+" * 10)
    is_wall = [pixel == WALL_PIXEL for pixel in pixels_across(page, "still", middle + 3)]
    assert count_stretches(is_wall) == len(WALLS)
    assert sum(is_wall) == pytest.approx(len(WALLS) * pixels_to_a_unit(page), abs=len(WALLS))


def test_the_picture_shows_every_wall(browser, command, huge_map):
    command.run("solve", huge_map, "-o", "plan.svg")
    row_of_picture = """async (svg) => {
      const image = new Image();
      image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      await image.decode();
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, image.height / 2, image.width, 1);
      return [...data.filter((_, k) => k % 4 === 0)];
    }"""
    with browser.new_page() as page:
        reds = page.evaluate(row_of_picture, command.read("plan.svg"))
    assert count_stretches([red < 200 for red in reds]) == len(WALLS)
