"""`pyvw inspect`: what is in data or a model. Each summary is the dict that --json prints."""
