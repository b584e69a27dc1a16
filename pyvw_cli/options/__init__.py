"""vw's command line: what the options are, and how they are read."""
