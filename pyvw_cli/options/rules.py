"""How options combine: with each other, and with those that a model brings."""

import itertools

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options import statistics
from pyvw_cli.options.classes import AUTO
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.options.inputs import FULL_NAMES
from pyvw_cli.options.option import ADDED_TO, FIXED, RUN_ONLY, spell

_LOSS_OF = {
    "quantile_tau": "quantile",
    "expectile_q": "expectile",
    "logistic_min": "logistic",
    "logistic_max": "logistic",
}
# An option, and those of which it needs at least one. A layer's needs are the stack's to check.
_NEEDS = {
    "skips": ("ngram",),
    **dict.fromkeys(("csv_separator", "csv_header", "csv_ns_value"), ("csv",)),
    "csv_no_file_header": ("csv_header",),
    "audit_regressor": ("initial_regressor",),
    "save_per_pass": ("final_regressor",),
    **dict.fromkeys(("host", "foreground", "port_file"), ("daemon", "port", "pid_file")),
}
_FOR_ONE_RUN = ("extra_metrics", "audit_regressor", "csv")
_OPPOSITES = [
    ("probabilities", "scores"),
    ("noconstant", "constant"),
    ("ngram", "sort_features"),
    ("shuffle", "no_shuffle"),
    ("named_labels", "escaped_labels"),
    *(
        ("hogwild", name)
        for name in ("workers", "scheduler", "audit", "daemon", "port", "pid_file")
    ),
    ("bfgs", "conjugate_gradient"),
    *(("csv", name) for name in ("json", "dsjson", "affix", "spelling")),
    *(("dictionary", name) for name in ("csv", "json", "dsjson", "audit", "invert_hash")),
    *((FULL_NAMES, name) for name in ("ngram", "feature_limit", "sort_features", "redefine")),
    *itertools.product(_FOR_ONE_RUN, ("daemon", "port", "pid_file", "workers", "scheduler")),
    # vw takes no notice of these in JSON.
    *((form, name) for form in ("json", "dsjson") for name in ("affix", "spelling", "redefine")),
]


def merged(command: Options, model: Options) -> Options:
    """The command line's options, over those that the model keeps."""
    if command.classes == AUTO and command.class_option == model.class_option:
        command = Options(command.given | {model.class_option: model.classes})
    if command.class_names and command.class_names == model.class_names:
        command = command.without("named_labels", "escaped_labels")
    families = {DECLARED[name].family for name in command.given} - {""}
    loss = command.given.get("loss_function", model.loss_function)
    for name, value in command.given.items():
        stored = model.get(name)
        if (
            DECLARED[name].kept == FIXED
            and value != stored
            and (name, stored) != ("indexing", None)
        ):
            was = "without it" if stored in (None, False, ()) else f"with {spell(stored)}"
            raise UsageError(f"{DECLARED[name].flag} cannot change: the model was trained {was}")
    inherited = {
        name: value
        for name, value in model.given.items()
        if DECLARED[name].kept != RUN_ONLY
        and DECLARED[name].family not in families
        and _LOSS_OF.get(name, loss) == loss
    }
    if "update" in families and command.is_batch != model.is_batch:
        # Its penalty is on another scale.
        inherited = {name: value for name, value in inherited.items() if name not in ("l1", "l2")}
    for name in ("ignore", "ignore_linear", "keep"):
        # vw saves the set of these options' characters, so that `\x20` becomes `02\x`.
        if any(set(b"\\x") <= set(value) for value in inherited.get(name, ())):
            if name not in command.given:
                raise UsageError(f"vw garbled --{name} when it saved this model; give it again")
            del inherited[name]
    given = inherited | command.given
    for name, values in command.given.items():
        if DECLARED[name].kept == ADDED_TO:
            given[name] = (*(old for old in inherited.get(name, ()) if old not in values), *values)
    return statistics.with_defaults(Options(given))


def shuffles(options: Options) -> bool:
    """Order matters only to learning, and not to Naive Bayes."""
    return options.shuffle and not options.testonly and "naive_bayes" not in options.given


def check(options: Options) -> None:
    """Refuse what cannot work, before any work."""
    given = options.given
    for name, loss in _LOSS_OF.items():
        if name in given and options.loss_function != loss:
            raise UsageError(f"--{name} needs --loss_function {loss}")
    for name, others in _NEEDS.items():
        if name in given and not any(other in given for other in others):
            needed = " or ".join(DECLARED[other].flag for other in others)
            raise UsageError(f"{DECLARED[name].flag} needs {needed}")
    for names in _OPPOSITES:
        if len(clash := [DECLARED[name].flag for name in names if name in given]) > 1:
            raise UsageError(f"{clash[0]} and {clash[1]} cannot be used together")
    if options.loss_function == "expectile" and options.expectile_q is None:
        raise UsageError("--loss_function expectile needs --expectile_q")
    if options.logistic_min >= options.logistic_max:
        raise UsageError("--logistic_min must be below --logistic_max")
    lowest, highest = options.min_prediction, options.max_prediction
    if lowest is not None and highest is not None and lowest > highest:
        raise UsageError("--min_prediction must not be above --max_prediction")
    if shuffles(options) and (options.predictions or options.raw_predictions):
        raise UsageError(
            "-p and -r follow the input's order, and this run learns in a shuffled one\n"
            "save the model with -f, then predict with -t -i; or keep the order with --no_shuffle"
        )
    _check_classes(options)
    statistics.check(options)
    if shuffles(options) and options.audit:
        raise UsageError("--audit follows the input's order; audit with -t -i, or --no_shuffle")
    if options.testonly and not options.initial_regressor and not options.audit:
        raise UsageError("-t needs a model to test: name one with -i")


def _check_classes(options: Options) -> None:
    flag, names = f"--{options.class_option} {options.classes}", options.class_names
    if names and options.classes not in (0, len(names), AUTO):
        raise UsageError(f"{flag} does not fit the {len(names)} named labels")
    if options.indexing == 0 and (names or options.classes == AUTO):
        raise UsageError("--indexing 0 is for classes that are numbers, not names")
