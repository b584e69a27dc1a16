"""Subcommands. Each is a module here that defines a click command named `command`."""

# Listed by hand, so that a training run imports none of them.
SUBCOMMANDS = {
    "warmup": "Compile every kernel ahead of time.",
}
