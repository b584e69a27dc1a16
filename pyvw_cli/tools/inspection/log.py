"""Summarises a bandit's log: how well it covers the actions, and its smallest probabilities."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np

from pyvw_cli.tools.evaluation.bandits.estimators import effective_sample_size
from pyvw_cli.tools.evaluation.bandits.log import BanditLog
from pyvw_cli.tools.figures import Panel
from pyvw_cli.tools.inspection.plots import bar_panel
from pyvw_cli.tools.text_table import text_table

_MAX_ACTIONS = 50


def summarise_log(path: str, given: dict[str, Any], top: int) -> dict[str, Any]:
    log = BanditLog(path, given)
    events = type(log.events)(*(column[log.labelled] for column in log.events))
    choices, places = log.choices()[log.labelled], events.action - log.first_action
    taken = np.bincount(places, minlength=log.action_count)
    costs = np.bincount(places, events.cost, log.action_count)
    chances = np.bincount(places, events.probability, log.action_count)
    smallest = np.full(log.action_count, np.inf)
    np.minimum.at(smallest, places, events.probability)
    bad = int(log.events.is_bad.sum())
    return {
        "kind": "log",
        "flags": [f"--{name}" for name in ("json", "dsjson") if name in given]
        + (["--cb_explore_adf"] if log.has_events else ["--cb_explore", str(log.action_count)]),
        "events": len(log.events.cost) - bad,
        "unlabelled_events": len(log.events.cost) - bad - len(places),
        "bad_events": bad,
        "actions_per_event": {"min": int(choices.min()), "max": int(choices.max())},
        "cost": _range(events.cost),
        "probability": _range(events.probability),
        "uniform_effective_sample_size": effective_sample_size(
            events.weight / choices / events.probability
        ),
        "actions": [
            {
                "action": place + log.first_action,
                "taken": count,
                "mean_cost": costs[place] / count if count else None,
                "mean_probability": chances[place] / count if count else None,
                "min_probability": smallest[place] if count else None,
            }
            for place, count in enumerate(taken.tolist())
        ],
        "smallest_probabilities": [
            {name: getattr(events, name)[at].item() for name in ("line", "action", "probability")}
            for at in np.argsort(events.probability, kind="stable")[:top]
        ],
    }


def _range(numbers: np.ndarray) -> dict[str, float]:
    return {"min": numbers.min(), "max": numbers.max(), "mean": numbers.mean()}


def log_text(summary: dict[str, Any]) -> str:
    labelled = summary["events"] - summary["unlabelled_events"]
    rows = [["action", "taken", "share", "mean cost", "mean probability", "smallest"]]
    for action in _shown(summary):
        figures = (action[name] for name in ("mean_cost", "mean_probability", "min_probability"))
        counts = [
            str(action["action"]),
            f"{action['taken']:,}",
            f"{action['taken'] / labelled:.1%}",
        ]
        rows.append(counts + ["" if figure is None else f"{figure:.4g}" for figure in figures])
    rest = len(summary["actions"]) - _MAX_ACTIONS
    more = f"\n({rest:,} more actions, taken more often, in --json)" * (rest > 0)
    rarest = [["smallest probabilities", "action", "line"]] + [
        [f"{event['probability']:.4g}", str(event["action"]), str(event["line"])]
        for event in summary["smallest_probabilities"]
    ]
    facts = text_table(_facts(summary), left=2)
    return "\n\n".join([facts, text_table(rows) + more, text_table(rarest)])


def _facts(summary: dict[str, Any]) -> Iterator[tuple[str, str]]:
    unlabelled, spread = summary["unlabelled_events"], "from {min:g} to {max:g}; mean {mean:.4g}"
    yield "events", f"{summary['events']:,}" + f"; {unlabelled:,} with no cost" * (unlabelled > 0)
    if summary["bad_events"]:
        yield "bad events", f"{summary['bad_events']:,}"
    yield "learn with", " ".join(summary["flags"])
    counts = dict.fromkeys(summary["actions_per_event"].values())
    yield "actions an event", " to ".join(map(str, counts))
    if never := [str(action["action"]) for action in summary["actions"] if not action["taken"]]:
        yield "never taken", textwrap.shorten(", ".join(never), 70, placeholder=" ...")
    yield "costs", spread.format(**summary["cost"])
    yield "probabilities", spread.format(**summary["probability"])
    size = summary["uniform_effective_sample_size"]
    yield "effective sample size", f"{size:,.1f}, for the uniform policy"
    if summary["probability"]["min"] == 1:
        yield "exploration", "none, so the log says nothing of any other policy"


def _shown(summary: dict[str, Any]) -> list[dict[str, Any]]:
    rarest = sorted(summary["actions"], key=lambda action: action["taken"])[:_MAX_ACTIONS]
    return sorted(rarest, key=lambda action: action["action"])


def log_panels(summary: dict[str, Any]) -> list[Panel]:
    def bars(key: str) -> list[tuple[str, float]]:
        return [(str(action["action"]), action[key] or 0) for action in _shown(summary)]

    return [
        bar_panel("Actions taken", "events", bars("taken")),
        bar_panel("Smallest probability", "probability", bars("min_probability")),
    ]
