"""What an operator does: set up, check, import, back up, erase."""
