"""Fits the cohort and the networks of attribution, from what `lab` exports."""
