"""Label types: how each is read and checked, and how its predictions are printed and scored."""
