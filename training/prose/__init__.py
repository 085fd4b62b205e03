"""Trains the prose profiles. `scripts/train` runs the modules in order."""
