"""The engine under verification, attribution and clustering: views of a text, set against a reference."""
