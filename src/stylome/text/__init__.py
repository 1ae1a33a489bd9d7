"""Turning characters into tokens and exact counts."""
