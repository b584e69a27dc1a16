"""Label types: how each is read, validated, evaluated and written."""
