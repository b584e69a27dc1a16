"""What `pyvw_cli` offers to Python programs. docs/python.md lists the public names."""
