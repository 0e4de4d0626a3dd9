"""From a text to its words, each with its language."""
