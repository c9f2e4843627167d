"""Backing up, exporting, importing and erasing."""
