"""From terms in context to scores and their evidence."""
