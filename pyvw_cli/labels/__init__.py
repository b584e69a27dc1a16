"""Labels that are more than a number: class names, and lists of classes."""
