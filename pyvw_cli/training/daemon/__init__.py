"""--daemon: a model that answers lines over TCP."""
