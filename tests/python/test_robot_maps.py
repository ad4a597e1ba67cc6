"""Walls that are added, masks, headings and smooth paths."""

import pickle

import numpy as np
import pytest

from gridtour import InputError, Map, solve


def test_with_walls_leaves_the_first_map_and_keeps_its_stops():
    floor = Map.from_rows(["S.*", "..."])
    assert solve(floor.with_walls([(1, 0)])).cost == 4
    assert solve(floor.with_walls([])).cost == solve(floor).cost == 2
    with pytest.raises(InputError, match="outside the map"):
        floor.with_walls([(3, 0)])


def test_with_walls_takes_metres_or_an_array():
    floor = Map.from_walls(np.zeros((2, 3)), resolution=0.5, origin=(1, 1))
    walls = floor.with_walls([(1.75, 1.75)]).walls
    assert np.argwhere(walls).tolist() == [[0, 1]]
    assert (floor.with_walls(walls).walls == walls).all()


def test_a_length_and_a_yaw_are_there_only_where_they_are_used():
    floor = Map.from_rows(["S....", ".....", ".....", "....*"])
    plain = solve(floor).routes[0]
    assert plain.length is None and len(plain.stops[1]) == 8
    route = solve(floor, targets=[{"at": (4, 3), "yaw": 1}], path="smooth").routes[0]
    assert (route.length, route.path.tolist()) == (5, [[0, 0], [4, 3]])
    assert [stop.yaw for stop in route.stops] == [None, 1]


def test_masks_survive_a_pickle(root):
    folder = root / "examples" / "robot"
    masks = {"keep_out": folder / "keep_out.yaml", "speed_mask": folder / "speed.yaml"}
    plan = solve(folder / "patrol.json", targets=[{"at": (3, 2.3), "yaw": 1}], **masks)
    copy = pickle.loads(pickle.dumps(plan))
    assert (copy.to_json(), copy.to_svg()) == (plan.to_json(), plan.to_svg())
    assert "speed limit" in copy.to_svg()
