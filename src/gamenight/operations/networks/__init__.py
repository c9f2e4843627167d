"""Setting up, checking and connecting each chat network."""
