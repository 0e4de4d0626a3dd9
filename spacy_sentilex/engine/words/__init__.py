"""From a word to the term that answers for it."""
