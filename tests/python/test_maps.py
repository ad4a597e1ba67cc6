import pickle
from collections import deque

import numpy as np
import pytest

import gridtour
from gridtour import Map


def steps_from(walls, start):
    steps = {start: 0}
    queue = deque([start])
    while queue:
        x, y = cell = queue.popleft()
        for near in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            inside = 0 <= near[0] < walls.shape[1] and 0 <= near[1] < walls.shape[0]
            if inside and not walls[near[::-1]] and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


@pytest.mark.parametrize("seed", range(5))
def test_distances_match_a_plain_search(seed):
    random = np.random.default_rng(seed)
    walls = random.random((12, 17)) < 0.35
    cells = [tuple(cell) for cell in random.choice(np.argwhere(~walls)[:, ::-1], 9).tolist()]
    expected = [[steps_from(walls, a).get(b, np.inf) for b in cells] for a in cells]
    assert Map.from_walls(walls).distances(cells).tolist() == expected


def test_distances_take_travel_rules():
    floor = Map.from_walls(np.zeros((5, 5)))
    corners = [(0, 0), (3, 4)]
    assert floor.distances(corners, moves="king")[0, 1] == 4
    assert floor.distances(corners, cell_size=2)[0, 1] == 14
    assert floor.distances([]).shape == (0, 0)
    assert gridtour.distances(None, corners)[0, 1] == 5


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        lambda cells: cells * 256,
        lambda cells: cells * np.float32(0.25),
        lambda cells: cells.astype(">i4"),
        lambda cells: cells.repeat(2, axis=1)[:, ::2],
        lambda cells: np.ma.array(np.zeros(cells.shape), mask=cells),
    ],
)
def test_any_form_of_array_gives_the_same_walls(walls, form):
    assert np.array_equal(Map.from_walls(form(walls)).walls, walls)


def test_costs_are_indexed_by_row_and_gaps_are_walls():
    floor = Map.from_costs([[1, 3, 1], [None, np.nan, np.inf]])
    assert floor.costs.tolist() == [[1, 3, 1], [np.inf] * 3]
    assert (floor.width, floor.height, repr(floor)) == (3, 2, "<Map 3 x 2>")
    assert gridtour.solve(floor, start=(0, 0), targets=[(2, 0)]).cost == 4


def test_a_map_keeps_its_own_cells():
    cells = np.zeros((2, 2), dtype=np.uint8)
    floor = Map.from_walls(cells)
    cells[:] = 1
    assert not floor.walls.any()


def test_a_change_to_a_maps_arrays_is_refused(floor):
    for cells in floor.walls, floor.costs:
        with pytest.raises(ValueError, match="read-only"):
            cells[0, 0] = 1


@pytest.mark.parametrize("rows", [["S#*", ".2."], "\n  S#*\n  .2.\n"])
def test_letters_make_a_map(rows):
    assert gridtour.solve(Map.from_rows(rows)).cost == 5


def test_an_array_makes_the_same_robot_map_as_its_file(root):
    loaded = Map.load(root / "examples/robot/map.yaml")
    frame = {"resolution": np.float32(loaded.resolution), "origin": loaded.origin}
    job = {"targets": [(-6, 3.5), (4.6, 2)]}
    for made in Map.from_walls(loaded.walls, **frame), Map.from_costs(loaded.costs, **frame):
        assert gridtour.solve(made, **job) == gridtour.solve(loaded, **job)


def test_tiles_and_other_encodings(tmp_path):
    path = tmp_path / "level.dat"
    path.write_text("1,7\n1,1\n", encoding="utf-16")
    floor = Map.load(path, format="tiles", walls=np.array([7]), encoding="UTF-16")
    assert floor.walls.tolist() == [[False, True], [False, False]]


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("demo.txt", {}),
        ("couriers.json", {}),
        ("warehouse/layout.csv", {"targets": ["A07", "c16"], "end": "PACK"}),
        ("robot/map.yaml", {"targets": [(-6, 3.5), (4.6, 2)]}),
    ],
)
def test_a_loaded_or_pickled_map_plans_as_its_file_does(root, name, keywords):
    path = root / "examples" / name
    floor = Map.load(path)
    copy = pickle.loads(pickle.dumps(floor))
    expected = gridtour.solve(path, **keywords)
    assert expected.cost > 0
    assert gridtour.solve(floor, **keywords) == expected == gridtour.solve(copy, **keywords)
    assert (repr(copy), copy.origin, copy.bins) == (repr(floor), floor.origin, floor.bins)


def test_a_pickle_of_another_version_is_refused(floor):
    version = gridtour.__version__.encode()
    with pytest.raises(gridtour.InputError, match="the pickle is from gridtour 9"):
        pickle.loads(pickle.dumps(floor).replace(version, b"9" + version[1:]))


def test_distances_warn_of_a_snapped_position():
    floor = Map.from_walls([[0, 0, 1]])
    with pytest.warns(gridtour.InputWarning, match=r"positions\[1\]") as caught:
        assert floor.distances([(0, 0), (2, 0)], snap=1)[0, 1] == 1
        gridtour.distances(floor, [(0, 0), (2, 0)], snap=1)
    assert [entry.filename for entry in caught] == [__file__] * 2
