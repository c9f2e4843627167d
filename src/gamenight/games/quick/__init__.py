"""The quick games. Each turns an item into a puzzle; the rounds that play them are shared."""
