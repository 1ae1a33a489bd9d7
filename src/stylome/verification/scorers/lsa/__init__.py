"""Verification by latent semantic analysis of character n-grams (Satyam and others 2014)."""

from stylome.verification.scorers.lsa.model import LsaModel
from stylome.verification.scorers.lsa.search import LsaFit, default_lsa, fit_lsa

__all__ = ["LsaFit", "LsaModel", "default_lsa", "fit_lsa"]
