"""Chat services, translated to and from the core vocabulary."""
