"""Measure a model against a user's labels."""
