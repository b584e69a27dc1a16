"""The options for text models: what they rule out, and the settings that they bring along."""

from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import DECLARED, Options

_FREQUENCIES = ("tfidf", "min_df", "max_df")
_BAYES = ("naive_bayes", "nbsvm")
_WEIGHING = ("presence", *_FREQUENCIES, *_BAYES)
_OTHER_RULES = ("ftrl", "coin", "pistol", "bfgs", "nn", "feature_mask")
_STEPS = ("sgd", "adaptive", "normalized", "invariant", "power_t", "initial_t", "l1", "l2")
_STARTS = ("initial_weight", "random_weights", "constant")
_NOT_WITH_BAYES = ("multinomial", "csoaa", "multilabel_oaa", *_OTHER_RULES, *_STEPS, *_STARTS)
_RULED_OUT = {
    "naive_bayes": ("nbsvm", "learning_rate", *_NOT_WITH_BAYES),
    "nbsvm": ("tfidf", *_NOT_WITH_BAYES),
    "multinomial": _OTHER_RULES,
}
_LOSSES = {"naive_bayes": ["logistic"], "multinomial": ["logistic"], "nbsvm": ["logistic", "hinge"]}

# Chosen on validation splits: see docs/text-models.md.
_NBSVM, _NBSVM_PASSES = {"learning_rate": 0.5, "smoothing": 3.0}, 2
_TFIDF_RATES, _TFIDF_PASSES = {"hinge": 0.1, "logistic": 0.3, "squared": 0.05}, 5


def _has_any(options: Options, names: tuple[str, ...]) -> bool:
    return any(name in options.given for name in names)


def weighs(options: Options) -> bool:
    return _has_any(options, _WEIGHING)


def needs_frequencies(options: Options) -> bool:
    return _has_any(options, _FREQUENCIES)


def counts_first(options: Options) -> bool:
    return not options.testonly and _has_any(options, (*_FREQUENCIES, *_BAYES))


def units(options: Options) -> list[str]:
    """The kernels that weigh and count."""
    uses = {
        "weighing": weighs(options),
        "counting": counts_first(options) or needs_frequencies(options) or options.naive_bayes,
        "bayes": counts_first(options) and _has_any(options, _BAYES),
    }
    return [f"statistics.{unit}" for unit, is_used in uses.items() if is_used]


def with_defaults(options: Options) -> Options:
    """These options, over the settings that suit them better than vw's defaults do."""
    if options.testonly or not _has_any(options, (*_WEIGHING, "multinomial")):
        return options
    implied: dict[str, Any] = {} if options.no_shuffle or options.is_daemon else {"shuffle": True}
    if _has_any(options, tuple(_LOSSES)):
        implied["loss_function"] = "logistic"
    if options.nbsvm:
        implied |= _NBSVM | _passes(options, _NBSVM_PASSES)
    elif options.tfidf and not options.naive_bayes:
        implied |= _for_tfidf(options)
    if (implied | options.given).get("loss_function") == "hinge":
        implied |= {"min_prediction": -50.0, "max_prediction": 50.0}  # or scores past 1 would tie
    return Options(implied | options.given)


def _for_tfidf(options: Options) -> dict[str, Any]:
    implied: dict[str, Any] = {}
    if options.oaa or options.binary:
        wants_chances = options.multinomial or options.probabilities or options.link != "identity"
        implied["loss_function"] = "logistic" if wants_chances or options.bfgs else "hinge"
    if _has_any(options, _OTHER_RULES):
        return implied
    rate = _TFIDF_RATES.get((implied | options.given).get("loss_function", "squared"))
    # vw's normalized update rescales each feature, which undoes its inverse document frequency.
    if rate and not any(DECLARED[name].family == "update" for name in options.given):
        implied |= {"adaptive": True, "invariant": True, "learning_rate": rate}
    return implied | _passes(options, _TFIDF_PASSES)


def _passes(options: Options, count: int) -> dict[str, Any]:
    """Whoever asks for passes gets vw's holdout, and -p gets one line for each row."""
    if _has_any(options, ("passes", "predictions", "raw_predictions", "audit")):
        return {}
    if _has_any(options, ("holdout_period", "holdout_after", "early_terminate")):
        return {"passes": count}
    return {"passes": count, "holdout_off": True}


def ruled_out(options: Options) -> set[str]:
    """The options that the learner has no use for."""
    names = {other for name in _RULED_OUT if name in options.given for other in _RULED_OUT[name]}
    return names | {"passes", "shuffle"} if options.naive_bayes else names


def check(options: Options) -> None:
    given = options.given
    if options.lrq and (clash := [name for name in (*_WEIGHING, *_LOSSES) if name in given]):
        raise UsageError(f"--{clash[0]} and --lrq cannot be used together")
    for name in _LOSSES.keys() & given.keys():
        if clash := [other for other in _RULED_OUT[name] if other in given]:
            raise UsageError(f"--{name} and {DECLARED[clash[0]].flag} cannot be used together")
        if given.get("loss_function", "logistic") not in _LOSSES[name]:
            raise UsageError(f"--{name} needs --loss_function {' or '.join(_LOSSES[name])}")
    if options.naive_bayes and options.passes > 1:
        raise UsageError("--naive_bayes has nothing to learn from more --passes")
    has_report = options.report or options.plot
    if options.naive_bayes and not options.testonly and has_report and not options.holdout_after:
        raise UsageError(
            "--naive_bayes counts every row before it predicts any, so a report would flatter it\n"
            "add --holdout_after N, or report on other rows with -t -i"
        )
    if options.is_daemon and counts_first(options):
        flag = next(name for name in (*_BAYES, *_FREQUENCIES) if name in given)
        raise UsageError(f"--{flag} counts all rows first, so a daemon can only predict: add -t")
    is_final = options.nbsvm or (options.naive_bayes and options.tfidf)
    if is_final and options.initial_regressor and not options.testonly:
        flags = "--nbsvm" if options.nbsvm else "--naive_bayes --tfidf"
        raise UsageError(
            f"a model of {flags} cannot learn more: its weights rest on the old counts\n"
            "to predict, add -t; to learn, train on all the data afresh"
        )
