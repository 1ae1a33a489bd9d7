"""Turning vectors into distances."""
