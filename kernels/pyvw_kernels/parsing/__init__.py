"""From text to a batch."""
