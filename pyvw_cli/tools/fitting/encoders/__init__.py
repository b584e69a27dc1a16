"""From typed rows to sparse features. An encoder is plain data, which the model file holds."""
