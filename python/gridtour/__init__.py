"""Plans the shortest walk through stops on a grid map, with a proof or a bound.

>>> import gridtour
>>> floor = gridtour.Map.from_walls([[0, 1, 0], [0, 0, 0]])
>>> plan = gridtour.solve(floor, start=(0, 0), targets=[(2, 0), (1, 1)])
>>> plan.status, plan.cost, plan.routes[0].order.tolist()
('optimal', 4.0, [1, 0])
"""

from . import _core
from ._check import Verdict, check
from ._errors import InputError, InputWarning, Interrupted
from ._keywords import Keywords
from ._many import solve_many
from ._map import Map, distances
from ._plan import Baselines, Plan, Plans, Route, Unserved
from ._progress import Progress
from ._solve import Answer, solve, solve_puzzle
from ._stop import Stop

__version__ = _core.version()
__all__ = [
    "Answer",
    "Baselines",
    "InputError",
    "InputWarning",
    "Interrupted",
    "Keywords",
    "Map",
    "Plan",
    "Plans",
    "Progress",
    "Route",
    "Stop",
    "Unserved",
    "Verdict",
    "check",
    "distances",
    "solve",
    "solve_many",
    "solve_puzzle",
]
