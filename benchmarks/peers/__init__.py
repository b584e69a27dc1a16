"""The scripts that a user would write without pyvw. Each runs by itself, as a file."""
