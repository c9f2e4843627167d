"""The one way in which drawing fails."""


class DrawingFailed(Exception):
    """The art could not be made; send the text form instead. The message is for the log only,
    because it may name the answer."""
