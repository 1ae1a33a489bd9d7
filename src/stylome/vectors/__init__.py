"""Counts to weights: frequency tables, views and LSA."""
