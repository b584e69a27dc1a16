"""A policy's evaluation as JSON, as text and as a picture."""

import math
import textwrap
from collections.abc import Iterator
from typing import Any

from pyvw_cli.tools.evaluation.bandits.estimators import Estimate
from pyvw_cli.tools.evaluation.bandits.evaluation import PolicyEvaluation
from pyvw_cli.tools.figures import Panel
from pyvw_cli.tools.text_table import text_table

_FEW_EVENTS = 30
_EXCESS_WEIGHT = 1.02
_NAMES = {
    "logged": "logged policy",
    "snips": "new policy (SNIPS)",
    "ips": "new policy (IPS)",
    "dr": "new policy (doubly robust)",
}


def verdict(result: PolicyEvaluation) -> str:
    difference = result.estimates.difference
    if not result.costs_vary or math.isnan(difference.value):
        return "undecided"
    return "better" if difference.high < 0 else "worse" if difference.low > 0 else "undecided"


def as_json(result: PolicyEvaluation) -> dict[str, Any]:
    estimates = result.estimates

    def value(name: str) -> float | None:
        number = getattr(estimates, name).value
        return None if math.isnan(number) else number

    def interval(name: str) -> list[float] | None:
        return list(getattr(estimates, name)[1:]) if result.costs_vary else None

    return {
        "task": "bandit",
        "events": result.events,
        "unlabelled_events": result.unlabelled_events,
        "bad_events": result.bad_events,
        **{name: value(name) for name in (*_NAMES, "difference", "mean_weight")},
        "interval": interval("snips"),
        **{f"{name}_interval": interval(name) for name in ("logged", "ips", "dr", "difference")},
        "effective_sample_size": estimates.effective_sample_size,
        "verdict": verdict(result),
        "warnings": list(_warnings(result)),
    }


def as_text(result: PolicyEvaluation) -> str:
    def row(title: str, estimate: Estimate) -> list[str]:
        interval = f"{_cost(estimate.low)} to {_cost(estimate.high)}"
        return [title, _cost(estimate.value), interval if result.costs_vary else "unknown"]

    estimates, events = result.estimates, f"{result.events:,}"
    for count, kind in ((result.unlabelled_events, "with no cost"), (result.bad_events, "bad")):
        events += f"; {count:,} more {kind}, left out" * (count > 0)
    size = f"{estimates.effective_sample_size:,.1f}"
    rows = [row(title, getattr(estimates, name)) for name, title in _NAMES.items()]
    rows.append(row("SNIPS less logged", estimates.difference))
    return "\n\n".join(
        [
            text_table([("events", events), ("effective sample size", size)], left=2),
            text_table([["", "mean cost", "95% interval"], *rows]),
            *(textwrap.fill(words, 100) for words in (_in_words(result), *_warnings(result))),
        ]
    )


def _cost(number: float) -> str:
    return "none" if math.isnan(number) else f"{number + 0:.4g}"


def _in_words(result: PolicyEvaluation) -> str:
    _, low, high = result.estimates.difference
    if verdict(result) == "better":
        return f"The new policy is better: it costs {_cost(-high)} to {_cost(-low)} less an event."
    if verdict(result) == "worse":
        return f"The new policy is worse: it costs {_cost(low)} to {_cost(high)} more an event."
    start = "This log cannot tell the two policies apart: "
    if not result.costs_vary:
        return start + "every event has the same cost."
    if math.isnan(result.estimates.snips.value):
        return start + "the new one never takes the logged action."
    return start + f"the new one may cost {_cost(-low)} less an event, or {_cost(high)} more."


def _warnings(result: PolicyEvaluation) -> Iterator[str]:
    weight, size = result.estimates.mean_weight, result.estimates.effective_sample_size
    if weight.high < 1:
        yield (
            f"About {1 - weight.value:.0%} of the new policy's choices are ones that the log never "
            "makes, or its probabilities are wrong. The intervals let those choices have any cost."
        )
    if weight.low > _EXCESS_WEIGHT:
        yield (
            f"The importance weights average {weight.value:.3g}, not 1, so trust none of this. "
            "Either the policy was trained on these events, or the log's probabilities are wrong."
        )
    if 0 < size < _FEW_EVENTS:
        yield f"The estimates rest on the equal of {size:.1f} events. Log more, or explore more."


def panel(result: PolicyEvaluation) -> Panel:
    def draw(axes: Any) -> None:
        axes.axvline(result.estimates.logged.value, color="gray", linestyle=":", linewidth=1)
        for place, name in enumerate(_NAMES):
            value, low, high = getattr(result.estimates, name)
            color = "gray" if name == "logged" else "C0"
            axes.plot([low, high], [place, place], color=color, marker="|")
            axes.plot(value, place, "o", color=color)
        axes.set_yticks(range(len(_NAMES)), list(_NAMES.values()))
        axes.set(title="Estimates, with 95% intervals", xlabel="mean cost (lower is better)")
        axes.set_ylim(len(_NAMES) - 0.5, -0.5)

    return Panel(draw, 7.0, 3.0)
