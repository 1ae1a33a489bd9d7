"""Turning counts into vectors: frequency tables, and the weights of latent semantic analysis."""
