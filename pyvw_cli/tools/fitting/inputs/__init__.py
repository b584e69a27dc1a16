"""From a source to typed rows and labels."""
