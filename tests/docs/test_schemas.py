"""The JSON Schemas agree with what the command reads and writes."""

import json

import pytest
from jsonschema import Draft202012Validator

SOUND_JOBS = [
    {"targets": [[0, 0, 1], [2.5, 1, 0]], "metric": "manhattan", "end": "start", "compare": True},
    {"map": {"costs": [[1, None], [2.5, 1]]}, "targets": [[1, 1], [0, 0]], "path": "none"},
    {"map": {"rows": ["S#*"]}},
    {"map": {"rows": ["D*#*"]}, "allow_unserved": True, "agents": 2, "speed": 2, "capacity": 1},
    {"map": {"rows": ["S>#<*"]}, "links": [{"from": [1, 0], "to": [4, 0], "both": False}]},
    {"map": {"rows": ["*<S>*"]}, "allow_unserved": True},
    {"matrix": [[0, 1], [2, None]], "start": 0, "targets": [1, {"any_of": [0, 1]}]},
]

BAD_KEYS = [
    {"tragets": []},
    {"version": 2},
    {"agents": 0},
    {"agents": [{"speed": 1}]},
    {"moves": "six"},
    {"capacity": -1},
    {"speed": 0},
    {"start": [1]},
    {"start": [2e12, 0]},
    {"targets": [{"name": "nowhere"}]},
    {"targets": [{"at": [0, 0], "any_of": [[0, 0]]}]},
    {"map": {"rows": ["?"]}},
    {"map": {"costs": [[0]]}},
    {"matrix": [[0, -1], [1, 0]]},
    {"links": [{"from": [0, 0]}]},
]


def closed(schema):
    """Refuses the keys that an object does not list, so that none goes undescribed."""
    return schema | {"additionalProperties": False} if schema.get("type") == "object" else schema


def load_validator(root, name, adapt=None):
    schema = json.loads((root / "schema" / f"{name}.schema.json").read_text(), object_hook=adapt)
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@pytest.fixture(scope="module")
def jobs(root):
    return load_validator(root, "job")


@pytest.fixture(scope="module")
def plans(root):
    return load_validator(root, "plan", closed)


def test_example_jobs_and_their_plans(root, command, jobs, plans):
    examples = sorted((root / "examples").rglob("*.json"))
    assert examples
    for path in examples:
        jobs.validate(json.loads(path.read_text()))
        plans.validate(command.plan(path))


@pytest.mark.parametrize("job", SOUND_JOBS)
def test_sound_jobs_and_their_plans(command, jobs, plans, job):
    jobs.validate(job)
    code = 1 if job.get("map") == {"rows": ["S#*"]} else 0
    plans.validate(command.plan(command.write("job.json", job), code=code))


@pytest.mark.parametrize("keys", BAD_KEYS)
def test_schema_and_command_refuse_the_same_jobs(command, jobs, keys):
    job = {"targets": [[0, 0]]} | keys
    assert not jobs.is_valid(job)
    command.run("solve", command.write("job.json", job), code=2)


def test_plans_of_groups(root, command, plans):
    folder = root / "examples" / "warehouse"
    options = ["--column", "location=Bin", "--group-by", "Order", "--compare", "--json"]
    done = command.run("solve", folder / "layout.csv", "--targets", folder / "picks.csv", *options)
    lines = done.stdout.splitlines()
    assert len(lines) == 4
    for line in lines:
        plans.validate(json.loads(line))


def test_plan_schema_refuses_a_plan_with_no_cost(command, plans):
    plan = command.plan("-", stdin="S*")
    assert plans.is_valid(plan)
    assert not plans.is_valid(plan | {"cost": None})


def test_plan_schema_leaves_room_for_new_keys(root, command, plans):
    plan = command.plan("-", stdin="S*") | {"new": 1}
    assert load_validator(root, "plan").is_valid(plan)
    assert not plans.is_valid(plan)


def test_plans_with_rules(command, plans):
    targets = [
        {"at": [1, 0], "to": [2, 0], "earliest": 5},
        {"at": [3, 0], "order": "A"},
        {"at": [90, 0], "prize": 1},
    ]
    plans.validate(
        command.plan(command.write("job.json", {"depots": [[0, 0]], "targets": targets}))
    )
