"""From files, pipes and caches to batches."""
