"""The trainer's general options: each one's type, default, help and place in the model.

A reduction or an optimizer declares its own.
"""
# ruff: noqa: E501

from collections.abc import Iterable
from typing import Any

from pyvw_cli.options.classes import class_weights, names, names_in
from pyvw_cli.options.inputs import FULL_NAMES, full_names, scales, separator
from pyvw_cli.options.namespaces import affixes, namespaces, redefinition
from pyvw_cli.options.option import (
    ADDED_TO,
    FIXED,
    FOR_RESUMING,
    KEPT,
    Option,
    address,
    choice,
    count_or_fraction,
    endpoint,
    interaction,
    interval,
    one_word,
    optional,
    path,
    per_namespace,
    real,
    repeated,
    section,
    switch,
    whole,
)
from pyvw_cli.options.registry import Declarations
from pyvw_kernels.records.learning import LINKS, LOSSES

MAX_BITS, MAX_GRAM_WORDS, MAX_FACTORS = 31, 99, 32
DECLARED = Declarations()
MAX_SHARDS = 10_000


# fmt: off
class Options:
    def __init__(self, given: dict[str, Any] | None = None) -> None:
        self.given = given or {}

    def get(self, name: str) -> Any:
        """Any option's value, a layer's own too."""
        return self.given[name] if name in self.given else DECLARED[name].default

    def changed(self, names: Iterable[str]) -> list[str]:
        """Those of these options that are not at their defaults."""
        return [n for n in names if n in self.given and self.given[n] != DECLARED[n].default]

    def without(self, *names: str) -> "Options":
        return Options({name: value for name, value in self.given.items() if name not in names})

    @property
    def class_option(self) -> str:
        """The name of the option that gives the number of classes, if any."""
        return next((name for name in self.given if DECLARED[name].counts_classes), "")

    @property
    def classes(self) -> int:
        """0 without classes. Once there is a model, it is never `AUTO`."""
        return self.given.get(self.class_option, 0)

    @property
    def class_names(self) -> list[bytes]:
        return names_in(self.given)

    @property
    def is_daemon(self) -> bool:
        is_asked = any(name in self.given for name in ("daemon", "port", "pid_file"))
        return is_asked and not self.no_daemon

    @property
    def reads_json(self) -> bool:
        return bool(self.json or self.dsjson)

    @property
    def rewrites_batches(self) -> bool:
        """Whether parsing has a second step, for namespaces or for features' names."""
        names = ("ignore", "keep", "redefine", "affix", "spelling", "audit", "invert_hash")
        return not self.given.keys().isdisjoint((*names, "dictionary", FULL_NAMES))

    @property
    def fills_table(self) -> bool:
        """Whether every weight or its state starts at something other than zero."""
        return bool(self.initial_t or self.initial_weight or self.draws_weights)

    @property
    def draws_weights(self) -> bool:
        return self.random_weights or self.normal_weights or self.truncated_normal_weights

    @property
    def is_batch(self) -> bool:
        """Whether it learns between passes, so that the rows' order cannot matter."""
        return "bfgs" in self.given or "conjugate_gradient" in self.given

    @property
    def trims_features(self) -> bool:
        return bool(self.sort_features or self.feature_limit or self.ignore_linear or FULL_NAMES in self.given)

    section("Input")
    data = repeated(path, "A file of examples; - is standard input.", short="d")
    no_stdin = switch("Never read standard input.")
    compressed = switch("No effect: compression is recognised by content.")
    json = switch("Each line is a JSON object, in vw's layout.")
    dsjson = switch("Each line is a JSON object of a decision log, with its features under c.")
    csv = switch("The input is a table with the columns _label, _tag and [NAMESPACE|]FEATURE.")
    csv_separator = optional(separator, r"The separator of --csv, such as \t. By default, found from the data.")
    csv_header = optional(str, "Column names for --csv, with commas between, in place of the header.")
    csv_no_file_header = switch("The first row of --csv is data; give --csv_header.")
    csv_ns_value = optional(scales, "With --csv, scale these namespaces' numbers, as in a:0.5,:8.")
    skip_bad_lines = switch("Skip and count bad lines; -p writes nan for each.")
    examples = Option(whole(-1), -1, "Stop each pass after this many examples.")
    cache = switch("Keep the parsed input in DATA.pyvw.cache, and reuse it while current.", short="c")
    cache_file = optional(path, "Keep the cache in this file.")
    kill_cache = switch("Rebuild the cache.", short="k")

    section("Models and output")
    initial_regressor = optional(path, "Start from this model.", short="i")
    final_regressor = optional(path, "Save the model here.", short="f")
    testonly = switch("Predict without learning.", short="t")
    predictions = optional(path, "Write predictions here; - is standard output.", short="p")
    raw_predictions = optional(path, "Write scores before clipping and the link here.", short="r")
    report = switch("Print the report of `pyvw eval`, for rows predicted before they were learned.", needs_layer=True)
    plot = optional(path, "Draw that report and the learning curve into this .png or .svg file.", needs_layer=True)
    predict_only_model = switch("Save only the weights: smaller, but learning resumes afresh.")
    save_resume = switch("No effect: models can be resumed by default.")
    save_per_pass = switch("Also save the model as FILE.N after each pass N.")
    preserve_performance_counters = switch("Go on with the loaded model's progress figures.")
    id = optional(one_word, "A name to store in the model.", kept=KEPT)
    per_model_save_load = switch("No effect: every class's state is always saved.")

    section("Reading a model")
    readable_model = optional(path, "Save the model as text here.")
    invert_hash = optional(path, "Save the model as text here, with the names of the input's features.")
    audit_regressor = optional(path, "Only list the weights of -i here, by the names of the input's features.")
    audit = switch("Print each example's features with their weights.", short="a")

    section("Messages")
    quiet = switch("Print only errors.")
    driver_output_off = switch("Print no progress table or summary.")
    driver_output = Option(choice("stderr", "stdout"), "stderr", "Where the progress table and the summary go.")
    dont_output_best_constant = switch("Leave the best constant out of the summary.")
    dry_run = switch("Check the options and print the settings, but read no examples.")
    extra_metrics = optional(path, "Write the numbers of calls to learn and to predict here, as JSON.")
    log_level = Option(choice("info", "warn", "error", "critical", "off"), "info", "Hide hints (warn), or warnings too (error and above).")
    progress = Option[int | float](interval, 2.0, "Print a row every N examples, or, as 1.5, at that factor.", short="P")

    section("Features")
    bit_precision = Option(whole(1, MAX_BITS), 18, "Use a table of 2^INTEGER weights.", short="b", kept=FIXED)
    hash = Option(choice("strings", "all"), "strings", "With all, names of digits are hashed too.", kept=FIXED)
    hash_seed = Option(whole(0, 2**32 - 1), 0, "The seed of the feature hash.", kept=FIXED)
    chain_hash = switch("Hash a JSON string like key:value in text.", kept=FIXED)
    noconstant = switch("Add no constant feature.", kept=KEPT)
    ngram = repeated(per_namespace(MAX_GRAM_WORDS), "Add n-grams up to this length; a2 is for namespace a only.", kept=ADDED_TO)
    skips = repeated(per_namespace(MAX_GRAM_WORDS), "Let n-grams skip this many words; a1 is for namespace a only.", kept=ADDED_TO)
    quadratic = repeated(interaction(2, 2), "Add products of two namespaces' features; : stands for any.", short="q", kept=KEPT, family="interactions")
    cubic = repeated(interaction(3, 3), "Add products of three namespaces' features.", kept=KEPT, family="interactions")
    interactions = repeated(interaction(2, MAX_FACTORS), "Add products of any number of namespaces' features.", kept=KEPT, family="interactions")
    experimental_full_name_interactions = repeated(full_names, "The same for namespaces by their whole names, as in user|item.", kept=KEPT, family="interactions")
    leave_duplicate_interactions = switch("Keep both of -q ab and -q ba, also from wildcards.", kept=KEPT)
    permutations = switch("Let a namespace times itself give both x*y and y*x.", kept=KEPT)
    ignore = repeated(namespaces, "Leave out the namespaces that begin with these letters.", kept=ADDED_TO)
    keep = repeated(namespaces, "Leave out all namespaces but these.", kept=ADDED_TO)
    ignore_linear = repeated(namespaces, "Use these namespaces in interactions only.", kept=ADDED_TO)
    redefine = repeated(redefinition, "With N:=abc, other options know namespaces a, b and c as N; : stands for any.", kept=ADDED_TO)
    affix = optional(affixes, "Add prefixes and suffixes of names: +2a,-3b,+1 is for a, b and the unnamed namespace.", kept=KEPT)
    spelling = repeated(namespaces, "Add the shapes of this namespace's names, as Aaa0; _ is the unnamed one.", kept=ADDED_TO)
    dictionary = repeated(path, "Add a word's features from this file's `word feature...` lines; a:FILE is for namespace a.", kept=KEPT)
    dictionary_path = repeated(path, "Look for dictionaries in this folder first.")
    sort_features = switch("Sort each namespace by hash, and keep one of a repeated feature.", kept=KEPT)
    feature_limit = repeated(per_namespace(2**31 - 1), "Cut a longer namespace to its N lowest hashes; a10 is for namespace a only.", kept=ADDED_TO)
    escaped_limits = switch("No effect: it makes vw refuse a model whose --feature_limit it would misread.")

    section("Loss and prediction")
    loss_function = Option(choice(*LOSSES), "squared", "The loss to minimise.", kept=KEPT)
    quantile_tau = Option(real(0, 1), 0.5, "The quantile that the quantile loss aims at.", kept=KEPT)
    expectile_q = optional(real(1e-30, 0.5), "The expectile loss's weight on predictions that are too high.", kept=KEPT)
    logistic_min = Option(real(), -1.0, "The logistic loss's negative label; -1 by default.", kept=KEPT)
    logistic_max = Option(real(), 1.0, "The logistic loss's positive label.", kept=KEPT)
    link = Option(choice(*LINKS), "identity", "Applied to predictions on output.", kept=KEPT)
    binary = switch("Predict the positive or negative label, and report the error rate.", kept=KEPT)
    min_prediction = optional(real(), "Clip predictions below this, not at the lowest label.", kept=KEPT)
    max_prediction = optional(real(), "Clip predictions above this, not at the highest label.", kept=KEPT)

    section("Classes")
    classweight = repeated(class_weights, "Multiply the importance of these classes' examples, as in -1:0.1,1:2; or balanced.", kept=FOR_RESUMING, needs_layer=True)
    named_labels = optional(names, "The classes' names, between commas.", kept=FIXED, needs_layer=True)
    escaped_labels = optional(names, "The same, with %2c for a comma in a name, and so on for any byte.", kept=FIXED, needs_layer=True)
    indexing = optional(whole(0, 1), "The first class's label; found from the data by default.", kept=FIXED, needs_layer=True)
    probabilities = switch("Predict each class's probability.", needs_layer=True)
    scores = switch("Predict each class's score.", needs_layer=True)

    section("Learning")
    learning_rate = Option(real(0), 0.5, "The step size; 10 by default unless both adaptive and normalized.", short="l", kept=FOR_RESUMING, needs_layer=True)
    power_t = Option(real(), 0.5, "How fast the step size decays.", kept=FOR_RESUMING, needs_layer=True)
    initial_t = Option(real(0), 0.0, "Start as if this many examples had been seen.", kept=FOR_RESUMING, needs_layer=True)
    decay_learning_rate = Option(real(0), 1.0, "Multiply the step size by this after each pass.", needs_layer=True)
    l1 = Option(real(0), 0.0, "The L1 penalty, for each example.", kept=FOR_RESUMING, needs_layer=True)
    l2 = Option(real(0), 0.0, "The L2 penalty, for each example.", kept=FOR_RESUMING, needs_layer=True)
    l1_state = Option(real(0), 0.0, "The pending L1 penalty of a vw 8 model.")
    l2_state = Option(real(1e-30), 1.0, "The pending L2 factor of a vw 8 model.")
    random_seed = Option(whole(0, 2**64 - 1), 0, "The seed of everything random.")

    section("Text models")
    presence = switch("Count a feature once in an example, whatever its value.", kept=FIXED)
    tfidf = switch("Weigh features by sublinear TF-IDF, at unit length.", kept=FIXED)
    min_df = Option[int | float](count_or_fraction, 1, "Drop features that fewer training examples have: a count, or a fraction as 0.01.", kept=FIXED)
    max_df = Option[int | float](count_or_fraction, 1.0, "Drop features that more training examples have: a count, or a fraction as 0.5.", kept=FIXED)

    section("Other learners")
    no_bias_regularization = switch("Leave the constant feature out of the L2 penalty of --bfgs.", kept=FOR_RESUMING, needs_layer=True)

    section("Starting weights")
    initial_weight = Option(real(), 0.0, "Start every weight at this value.", needs_layer=True)
    random_weights = switch("Start every weight at random, from -0.5 to 0.5.", needs_layer=True)
    normal_weights = switch("Start every weight from the standard normal distribution.", needs_layer=True)
    truncated_normal_weights = switch("The same, within two standard deviations.", needs_layer=True)
    constant = Option(real(), 0.0, "Start the constant feature's weight at this value.", short="C", needs_layer=True)
    feature_mask = optional(path, "Change only the weights that are not zero in this model; without -i, start from it.")

    section("Passes")
    passes = Option(whole(1), 1, "Read the input this many times, holding some of it out.")
    shuffle = switch("Learn in a random order, a new one for each pass; see --random_seed.")
    no_shuffle = switch("Keep the input's order, even for text models and for rows sorted by label.")
    holdout_off = switch("Learn from every example in every pass.")
    holdout_period = Option(whole(2), 10, "Hold out every Nth example.")
    holdout_after = Option(whole(0), 0, "Hold out every example after the Nth, instead.")
    early_terminate = Option(whole(0), 3, "Stop after this many passes with no better holdout loss.")

    section("Daemon")
    daemon = switch("Answer lines over TCP, and learn from them unless -t is given.")
    no_daemon = switch("Read the input as usual, whatever the other options say.")
    port = Option(whole(0, 65535), 26542, "Listen on this port; 0 picks a free one. Implies --daemon.")
    host = Option(address, "127.0.0.1", "Listen on this address; 0.0.0.0 lets other machines in.")
    foreground = switch("Stay attached to the terminal.")
    pid_file = optional(path, "Write the daemon's process id here. Implies --daemon.")
    port_file = optional(path, "Write the daemon's port here, once it listens.")

    section("Several learners")
    hogwild = switch("Let every core learn into one table, without locks. Results vary from run to run.")
    workers = optional(whole(1, MAX_SHARDS), "Split the input among this many learners, and merge them after each pass.")
    scheduler = optional(endpoint, "Run the learners on this Dask cluster; by default, one for each of its threads.")

    section("Accepted for vw's sake")
    num_children = optional(whole(0), "No effect: one process serves every client.")
    onethread = switch("No effect: results never depend on threads.")
    sparse_weights = switch("No effect: unused weights take no memory.")
    ring_size = optional(whole(1), "No effect.")
    example_queue_limit = optional(whole(1), "No effect.")
    limit_output = optional(whole(0), "No effect: no warning repeats.")
    log_output = optional(choice("stdout", "stderr", "compat"), "No effect: warnings go to standard error.")
    strict_parse = switch("No effect: a bad line is an error by default.")
# fmt: on
