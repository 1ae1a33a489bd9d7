"""Vectors to distances."""
