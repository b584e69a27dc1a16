"""Subcommands. Each is a module here that defines a click command named `command`."""

# Listed by hand, so that a training run imports none of them.
SUBCOMMANDS = {
    "fit": "Fit a model to a table or a corpus, with no settings to choose.",
    "predict": "Predict with a model from fit.",
    "merge": "Combine models that were trained on different data.",
    "table": "Convert a table to vw lines, with a choice of encodings.",
    "text": "Convert a corpus of texts to vw lines.",
    "eval": "Score predictions against labels.",
    "inspect": "Describe a data file or a model.",
    "compare": "Score a few standard models on the same rows.",
    "tune": "Search for the best flags, and train with them.",
    "warmup": "Compile every kernel ahead of time.",
}
