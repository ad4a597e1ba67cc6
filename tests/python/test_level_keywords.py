"""The keywords for levels and their tiles."""

import numpy as np
import pytest

from gridtour import InputError, Map, solve


@pytest.mark.parametrize("tiles", [2, "2-6", range(2, 7), [range(2, 4), "5", 6], np.array([2, 3])])
def test_each_way_to_name_tiles(root, tiles):
    level = Map.load(root / "examples/game/dungeon.tmx", wall_tiles=tiles, tile_costs={7: 5})
    assert level.costs[2, 6:10].tolist() == [np.inf, 1, 1, 5]


def test_objects_are_targets(root):
    path = root / "examples/game/dungeon.tmx"
    plan = solve(path, layer="Ground", objects="Key", floor_tiles=[1, 7], start=(1, 1))
    assert (plan.cost, plan.routes[0].stops[-1].name) == (11, "key")


def test_bad_values_name_their_keyword(root):
    path = root / "examples/game/dungeon.tmx"
    for key, value in ("layer", 3), ("wall_tiles", [None]), ("tile_costs", [7]):
        with pytest.raises(InputError, match=f"{key}: expected"):
            Map.load(path, **{key: value})
    with pytest.raises(InputError, match="floor_tiles: it says how"):
        solve(Map.from_rows(["S*"]), floor_tiles=0)
