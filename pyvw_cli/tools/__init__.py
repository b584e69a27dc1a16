"""What the subcommands do: convert, evaluate, inspect, compare and tune."""
