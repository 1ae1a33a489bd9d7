"""The classifiers, the open set, and changes of hand along a text."""
