"""Routes an event, loads what its rule needs, applies it and stages the result."""
