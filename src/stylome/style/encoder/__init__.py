"""The style encoder: a small network over n-gram counts, trained to tell thousands of writers apart."""
