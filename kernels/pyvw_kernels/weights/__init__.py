"""The weight table: finding rows in it, filling it and merging it."""
