"""`pyvw eval`, `inspect` and `table` on a bandit's log."""

import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from estimators.bandits import clopper_pearson, ips, snips
from threadpoolctl import threadpool_limits

from pyvw_cli.commands import eval as eval_command
from pyvw_cli.commands import inspect as inspect_command
from pyvw_cli.commands.train import run
from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.tools.evaluation.bandits.estimators import WeightedCosts, estimate
from support import DATASETS, needs_datasets, pyvw

pytestmark = pytest.mark.usefixtures("empty_folder")

CHANCES = [0.7, 0.2, 0.1]
ROLES = ["--action", "action", "--reward", "click", "--probability", "p"]


def decisions(count, seed=0):
    """The context, the action from 0, and the cost. The best action costs -0.9, and others -0.1."""
    rng = random.Random(seed)
    for _ in range(count):
        context, (action,) = rng.randrange(3), rng.choices(range(3), CHANCES)
        yield context, action, -int(rng.random() < (0.9 if action == context else 0.1))


def as_line(context, action, cost):
    return f"{action + 1}:{cost}:{CHANCES[action]} | c{context}\n"


def as_event(context, action, cost):
    label = f"0:{cost}:{CHANCES[action]}"
    lines = (f"{label * (at == action)} |a i{at}\n" for at in range(3))
    return f"shared |u c{context}\n{''.join(lines)}\n"


def as_json(context, action, cost, has_envelope=False):
    label = {"_label_cost": cost, "_label_probability": CHANCES[action], "_labelIndex": action}
    features = {"u": {f"c{context}": 1}, "_multi": [{"a": {f"i{at}": 1}} for at in range(3)]}
    return json.dumps(label | ({"c": features} if has_envelope else features)) + "\n"


def as_dsjson(*decision):
    return as_json(*decision, has_envelope=True)


ROWS = list(decisions(1500))


def write(name, form, rows=ROWS):
    Path(name).write_text("".join(form(*row) for row in rows))
    return name


def best(context, *_):
    return ",".join(f"{at}:{0.8 if at == context else 0.1}" for at in (2, 0, 1)) + " tag\n\n"


@pytest.fixture
def output(capsys):
    def of(command, *arguments):
        capsys.readouterr()
        command.command.main(list(map(str, arguments)), standalone_mode=False)
        return capsys.readouterr().out

    return of


@pytest.fixture
def evaluate(output):
    return lambda *arguments: json.loads(output(eval_command, *arguments, "--json"))


@pytest.mark.parametrize("form", [as_line, as_event, as_json, as_dsjson])
def test_estimates_are_those_of_vw_estimators(evaluate, form, monkeypatch):
    monkeypatch.setenv("PYVW_CHUNK_BYTES", "20000")
    result = evaluate(write("log", form), write("predictions", best))
    chances = [0.8 if action == context else 0.1 for context, action, _ in ROWS]
    for name, oracle in (("ips", ips.Estimator()), ("snips", snips.Estimator())):
        for (_, action, cost), chance in zip(ROWS, chances, strict=True):
            oracle.add_example(CHANCES[action], cost, chance)
        assert result[name] == pytest.approx(oracle.get(), rel=1e-6)
    weights = np.array(chances) / [CHANCES[action] for _, action, _ in ROWS]
    assert result["effective_sample_size"] == pytest.approx(weights.sum() ** 2 / sum(weights**2))
    assert result["logged"] == pytest.approx(np.mean([cost for *_, cost in ROWS]))
    for name in ("interval", "ips_interval", "dr_interval"):
        assert result[name][0] < -0.74 < result[name][1]
    assert np.ptp(result["dr_interval"]) < 0.6 * np.ptp(result["ips_interval"])
    assert (result["verdict"], result["warnings"]) == ("better", [])


def test_a_constant_added_to_the_costs_moves_snips_and_dr_by_itself(evaluate):
    predictions = write("predictions", best)
    before = evaluate(write("log", as_event), predictions)
    after = evaluate(write("log", as_event, [(*row[:2], row[2] + 50) for row in ROWS]), predictions)
    for name in ("snips", "dr", "interval"):
        assert np.subtract(after[name], 50) == pytest.approx(before[name], abs=1e-4)


def test_the_cost_model_never_sees_the_event_that_it_predicts(evaluate):
    """Features that name each event would let it learn the costs by heart."""
    rng = random.Random(0)
    rows = [(at, rng.randrange(2), rng.random()) for at in range(400)]
    names = lambda at: " ".join(f"f{at}_{copy}" for copy in range(10))  # noqa: E731
    log = write("log", lambda at, action, cost: f"{action + 1}:{cost}:0.5 | {names(at)}\n", rows)
    result = evaluate(log, write("predictions", lambda *_: "2\n", rows))
    assert np.ptp(result["dr_interval"]) > 0.9 * np.ptp(result["interval"])


def weighted(costs, weights):
    zeros = np.zeros(len(costs))
    return WeightedCosts(np.array(costs, float), weights, zeros + 1, zeros, zeros)


@pytest.mark.parametrize(("count", "clicks"), [(10, 1), (100, 30), (5000, 4), (5000, 900)])
def test_with_equal_weights_the_interval_is_clopper_pearsons(count, clicks):
    oracle, costs = clopper_pearson.Interval(), np.arange(count) < clicks
    for cost in costs:
        oracle.add_example(1, cost, 1)
    _, *interval = estimate(weighted(costs, np.ones(count)), 1).snips
    assert interval == pytest.approx(oracle.get(), abs=0.02 * np.ptp(interval))


@pytest.mark.parametrize(
    ("count", "logged", "policy", "rates", "max_size"),
    [
        (2000, [0.5, 0.3, 0.2], [0.2, 0.3, 0.5], [0.2, 0.5, 0.7], 2000),
        (300, [0.98, 0.01, 0.01], [0, 0, 1], [0.5, 0.5, 0.9], 10),
        (500, [0.9, 0.098, 0.002], [1 / 3] * 3, [0.1, 0.1, 0.9], 30),
        (200, [0.6, 0.3999, 0.0001], [0.3, 0.3, 0.4], [0.1, 0.2, 1], 200),
        (3000, [0.9, 0.09, 0.01], [0.1, 0.1, 0.8], [0.005, 0.005, 0.04], 60),
    ],
)
@threadpool_limits.wrap(1)
def test_the_interval_covers_the_true_value(count, logged, policy, rates, max_size):
    rng, truth, covered, sizes = np.random.default_rng(0), np.dot(policy, rates), [], []
    for _ in range(150):
        actions = rng.choice(3, count, p=logged)
        costs = rng.random(count) < np.take(rates, actions)
        chances, probabilities = np.take(policy, actions), np.take(logged, actions)
        max_weight = max(chances.max() / probabilities.min(), 1)
        result = estimate(weighted(costs, chances / probabilities), max_weight)
        covered.append(result.snips.low <= truth <= result.snips.high)
        sizes.append(result.effective_sample_size)
    assert np.mean(covered) >= 0.93
    assert np.median(sizes) < max_size


@needs_datasets
def test_the_open_bandit_dataset(table, evaluate):
    roles = ["--action", "item_id", "--reward", "click", "--probability", "propensity_score"]
    table.run(DATASETS / "obd" / "bts.csv.xz", *roles, "--drop", "timestamp", "-o", "log")
    result = evaluate("log", "--policy", "uniform", "--actions", 34)
    assert [result[name] for name in ("ips", "snips", "logged")] == pytest.approx(
        [-0.0030086, -0.0031894, -0.0069], abs=1e-7
    )
    assert result["effective_sample_size"] == pytest.approx(655.7, abs=0.05)
    assert result["interval"][0] < -0.0046 < result["interval"][1]


@pytest.mark.parametrize(
    ("form", "flags"),
    [
        (as_line, "--cb 3"),
        (as_line, "--cb_explore 3 --epsilon 0"),
        (as_line, "--cb_explore 3 --epsilon 0 --cb_force_legacy"),
        (as_event, "--cb_adf -q ua"),
        (as_event, "--cb_adf -q ua --rank_all"),
    ],
)
def test_reads_each_learners_predictions(evaluate, form, flags):
    run([write("train", form, decisions(1000, 1)), *flags.split(), "--quiet", "-f", "model"])
    run([write("log", form), "-t", "-i", "model", "--quiet", "-p", "predictions"])
    matches = [(cost, 1 / CHANCES[action]) for context, action, cost in ROWS if action == context]
    costs, weights = zip(*matches, strict=True)
    assert evaluate("log", "predictions")["snips"] == pytest.approx(
        np.average(costs, weights=weights)
    )


def test_vws_actions_from_zero(evaluate):
    log, ours = write("log", as_line), write("ours", lambda context, *_: f"{context + 1}\n")
    assert evaluate(log, write("vws", lambda context, *_: f"{context}\n")) == evaluate(log, ours)


def test_a_piped_log_and_spaces_between_pairs(evaluate):
    expected = evaluate(write("log", as_event), write("predictions", best))
    piped = pyvw("eval", "-", "predictions", "--json", stdin=Path("log").read_text())
    assert json.loads(piped.stdout)["snips"] == expected["snips"]
    assert evaluate("log", write("spaced", lambda *row: best(*row).replace(",", ", "))) == expected


def test_uniform_among_the_allowed_actions(evaluate):
    Path("log").write_text("1:1:0.5 3 | a\n2:0:0.25 | a\n| a\n")
    result = evaluate("log", "--policy", "uniform", "--actions", 5)
    assert (result["ips"], result["snips"]) == pytest.approx((1 / 2, 1 / 1.8))
    assert (result["events"], result["unlabelled_events"]) == (2, 1)


def test_words_warnings_and_plot(output):
    log = write("log", as_event)
    own = write("own", lambda *_: "0:0.7,1:0.2,2:0.1\n")
    assert "cannot tell the two policies apart" in output(eval_command, log, own, "--plot", "p.svg")
    assert "new policy (SNIPS)" in ElementTree.parse("p.svg").getroot().itertext()
    wrong = write("wrong", lambda context, *_: f"{(context + 1) % 3}\n")
    assert "The new policy is worse" in output(eval_command, log, wrong)
    leaked = write("leaked", lambda _, action, cost: f"{action if cost else 0}\n")
    assert "trained on these events" in " ".join(output(eval_command, log, leaked).split())
    text = output(eval_command, write("log", as_line), "--policy", "uniform", "--actions", 6)
    assert re.search(r"About 5\d% of the new policy's choices are ones that the log never", text)
    write("log", as_line, [(*row[:2], 0) for row in ROWS])
    assert "the same cost" in output(eval_command, "log", "--policy", "uniform", "--actions", 3)


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        ("0\n", "1 predictions, and log has 2 events"),
        ("0\n3\n", "predictions:2: the prediction names an action"),
        ("0\nnan\n", "predictions:2: the prediction is nan"),
        ("0:0.5,0:0.5\n0:1\n", "predictions:1: the prediction lists an action twice"),
        ("0:0.5,1:0.5\n\n0:0.5,1:0.4\n", "predictions:3: the prediction is neither"),
        ("0.7\n0.2\n", "predictions:1: '0.7' is not a policy's prediction"),
    ],
)
def test_bad_predictions(evaluate, predictions, message):
    Path("predictions").write_text(predictions)
    with pytest.raises(DataError, match=message):
        evaluate(write("log", as_event, ROWS[:2]), "predictions")


def test_bad_logs(evaluate):
    Path("log").write_text("1:1:0.5 | a\n2:0:50 | a\n2:0:0.5 | a\n")
    with pytest.raises(DataError, match=r"log:2:1: .*the probability"):
        evaluate("log", "--policy", "uniform", "--actions", 2)
    Path("predictions").write_text("1\nnan\n2\n")
    assert evaluate("log", "predictions", "--skip_bad_lines")["bad_events"] == 1
    with pytest.raises(UsageError, match="--actions K"):
        evaluate("log", "--policy", "uniform", "--skip_bad_lines")
    Path("log").write_text("ccb shared | a\nccb action | b\nccb slot 0:1:0.5 | c\n")
    with pytest.raises(DataError, match="a log of slots"):
        evaluate("log", "predictions")


def test_inspect(output):
    Path("log").write_text("1:1:0.5 | a\n3:0:0.01 | a\n| b\n1:0:0.9 | a\n")
    summary = json.loads(output(inspect_command, "log", "--json", "--top", 2))
    assert [tuple(action.values()) for action in summary["actions"]] == [
        (1, 2, 0.5, pytest.approx(0.7), 0.5),
        (2, 0, None, None, None),
        (3, 1, 0, pytest.approx(0.01), pytest.approx(0.01)),
    ]
    assert [event["line"] for event in summary["smallest_probabilities"]] == [2, 1]
    assert re.search(r"never taken +2\n", output(inspect_command, "log", "--plot", "p.png"))
    assert "--dsjson --cb_explore_adf" in output(inspect_command, write("log", as_dsjson))


def test_table_numbers_the_actions_and_keeps_them(table):
    rows = "action;click;p;x\nsms;1;0,5;a\nemail;0;0,25;b\n;;;c\npost;-2,5;1;a\n"
    assert table(rows, *ROLES, "-f", "encoder") == [
        "3:-1:0.5 | x=a",
        "1:0:0.25 | x=b",
        " | x=c",
        "2:2.5:1 | x=a",
    ]
    assert table("x,p,click,action\nb,0.1,1,sms\n", "-i", "encoder") == ["3:-1:0.1 | x=b"]
    assert table("x\nb\n", "-i", "encoder") == ["| x=b"]
    assert "'fax' is new" in table.error("x,p,click,action\nb,0.1,1,fax\n", "-i", "encoder")
    numbered = table("action,click,p,label\n0,0,0.5,a\n3.0,0,0.5,b\n", *ROLES)
    assert numbered == ["1:0:0.5 | label=a", "4:0:0.5 | label=b"]


@pytest.mark.parametrize(
    ("row", "message"),
    [("a,,0.5", "'click': it is empty"), ("a,1,25", "'p': the probability 25"), ("a,1,0", "'p'")],
)
def test_table_refuses_a_bad_label(table, row, message):
    assert f"row 2, column {message}" in table.error(
        f"action,click,p,x\na,1,1,x\n{row},x\n", *ROLES
    )
