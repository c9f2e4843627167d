"""The operator's packs: reading, importing, exporting and fetching them, and their reports."""
