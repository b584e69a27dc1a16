"""What `pyvw text` and `pyvw table` share: turning columns of text into vw lines."""
