"""The games' rules: state and an input in, new state and effects out."""
