class Failure(Exception):
    """The server cannot do what it was asked. The text gives the cause and the way out."""
