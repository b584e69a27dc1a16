"""The options for text models: what they need of a run, and the settings that they bring along."""

from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.options.registry import OPTIMIZERS

_FREQUENCIES = ("tfidf", "min_df", "max_df")
_BAYES = ("naive_bayes", "nbsvm")
_WEIGHING = ("presence", *_FREQUENCIES, *_BAYES)
_SOFTMAX = ("naive_bayes", "multinomial", "nbsvm")  # whose loss is logistic by default

# Chosen on a held-out quarter of the training rows of IMDB, 20 Newsgroups, Reuters-21578, Pang and
# Lee's polarity and subjectivity sets, and the aphorisms of Debian's fortunes-ru.
_NBSVM, _NBSVM_PASSES = {"learning_rate": 0.5, "smoothing": 3.0}, 2
_TFIDF_RATES, _TFIDF_PASSES = {"hinge": 0.1, "logistic": 0.3, "squared": 0.05}, 5


def _has(options: Options, name: str) -> bool:
    return name in options.given


def _has_any(options: Options, names: tuple[str, ...]) -> bool:
    return any(name in options.given for name in names)


def weighs(options: Options) -> bool:
    return _has_any(options, _WEIGHING)


def needs_frequencies(options: Options) -> bool:
    return _has_any(options, _FREQUENCIES)


def counts_first(options: Options) -> bool:
    return not options.testonly and _has_any(options, (*_FREQUENCIES, *_BAYES))


def final_flags(options: Options) -> str:
    """Those, if any, under which a model's weights rest on its counts, and are final."""
    if _has(options, "nbsvm"):
        return "--nbsvm"
    return "--naive_bayes --tfidf" * (_has(options, "naive_bayes") and options.tfidf)


def units(options: Options) -> list[str]:
    """The kernels that weigh and count."""
    uses = {
        "features.weighing": weighs(options),
        "features.counting": counts_first(options)
        or needs_frequencies(options)
        or _has(options, "naive_bayes"),
        "optimizers.bayes": counts_first(options) and _has_any(options, _BAYES),
    }
    return [unit for unit, is_used in uses.items() if is_used]


def with_defaults(options: Options) -> Options:
    """These options, over the settings that suit them better than vw's defaults do."""
    if options.testonly or not _has_any(options, (*_WEIGHING, "multinomial")):
        return options
    implied: dict[str, Any] = {} if options.no_shuffle or options.is_daemon else {"shuffle": True}
    if _has_any(options, _SOFTMAX):
        implied["loss_function"] = "logistic"
    if _has(options, "nbsvm"):
        implied |= _NBSVM | _passes(options, _NBSVM_PASSES)
    elif options.tfidf and not _has(options, "naive_bayes"):
        implied |= _for_tfidf(options)
    if (implied | options.given).get("loss_function") == "hinge":
        implied |= {"min_prediction": -50.0, "max_prediction": 50.0}  # or scores past 1 would tie
    return Options(implied | options.given)


def _for_tfidf(options: Options) -> dict[str, Any]:
    implied: dict[str, Any] = {}
    if _has(options, "oaa") or options.binary:
        wants_chances = (
            _has(options, "multinomial") or options.probabilities or options.link != "identity"
        )
        implied["loss_function"] = "logistic" if wants_chances or options.is_batch else "hinge"
    optimizers = (name for _, names in OPTIMIZERS for name in names.split())
    if _has_any(options, (*optimizers, "nn", "feature_mask")):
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


def check(options: Options) -> None:
    given = options.given
    if _has(options, "naive_bayes") and options.passes > 1:
        raise UsageError("--naive_bayes has nothing to learn from more --passes")
    has_report = options.report or options.plot
    if (
        _has(options, "naive_bayes")
        and not options.testonly
        and has_report
        and not options.holdout_after
    ):
        raise UsageError(
            "--naive_bayes counts every row before it predicts any, so a report would flatter it\n"
            "add --holdout_after N, or report on other rows with -t -i"
        )
    if options.is_daemon and counts_first(options):
        flag = next(name for name in (*_BAYES, *_FREQUENCIES) if name in given)
        raise UsageError(f"--{flag} counts all rows first, so a daemon can only predict: add -t")
    if (flags := final_flags(options)) and options.initial_regressor and not options.testonly:
        raise UsageError(
            f"a model of {flags} cannot learn more: its weights rest on the old counts\n"
            "to predict, add -t; to learn, train on all the data afresh"
        )
