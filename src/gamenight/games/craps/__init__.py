"""Street craps. A table hosts matches, and a match is a series of rounds."""
