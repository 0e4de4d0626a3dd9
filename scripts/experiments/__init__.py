"""Gold sets, the model card and the papers' tables."""
