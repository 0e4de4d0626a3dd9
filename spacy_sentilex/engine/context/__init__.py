"""Phrases, clauses, and what each cue does to the terms around it."""
