"""The two papers' tools: lexicons, annotation and classifiers."""
