"""Times pyvw beside its peers: `make bench ARGS=--help`."""
