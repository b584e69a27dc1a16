"""Estimates a policy's cost from the files of a log and of predictions."""

from typing import NamedTuple

import numpy as np

from pyvw_cli.core.errors import UsageError
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.tools.evaluation.bandits import policies
from pyvw_cli.tools.evaluation.bandits.cost_model import cross_fitted_costs
from pyvw_cli.tools.evaluation.bandits.estimators import Estimates, WeightedCosts, estimate
from pyvw_cli.tools.evaluation.bandits.formats import log_options
from pyvw_cli.tools.evaluation.bandits.log import BanditLog


class PolicyEvaluation(NamedTuple):
    estimates: Estimates
    events: int  # with a cost
    unlabelled_events: int
    bad_events: int
    costs_vary: bool


def evaluate_policy(
    path: str, predictions: str | None, actions: int | None, skips_bad_lines: bool
) -> PolicyEvaluation:
    """Without predictions, the policy is the uniform one."""
    with rereadable(path) as copy:
        given = log_options(copy, is_certain=True) or {}
        log = BanditLog(copy, given | {"skip_bad_lines": skips_bad_lines}, actions)
        _check_actions(log, actions, is_needed=predictions is None)
        policy = policies.predicted(predictions, log) if predictions else policies.uniform(log)
        predicted, expected = cross_fitted_costs(log, policy)
    events, labelled = log.events, log.labelled
    chances, costs = policy(labelled, events.action[labelled]), events.cost[labelled]
    probabilities = events.probability[labelled]
    weighted = WeightedCosts(
        costs, chances / probabilities, events.weight[labelled], predicted, expected
    )
    # The log's rarest choice could have been the policy's likeliest.
    max_weight = max(chances.max() / probabilities.min(), 1)
    bad = int(events.is_bad.sum())
    unlabelled = len(events.cost) - len(labelled) - bad
    return PolicyEvaluation(
        estimate(weighted, max_weight), len(labelled), unlabelled, bad, bool(np.ptp(costs))
    )


def _check_actions(log: BanditLog, actions: int | None, is_needed: bool) -> None:
    choices = log.events.choices[log.labelled]
    if log.has_events and actions and (choices != actions).any():
        raise UsageError(
            f"the log has an event with {choices[choices != actions][0]} actions, not {actions}\n"
            "leave out --actions: each event lists its own"
        )
    if is_needed and not actions and (choices == 0).any():
        raise UsageError(
            "--policy uniform needs the number of actions, as --actions K\n"
            f"the highest in the log is {log.action_count}"
        )
