class Trouble(Exception):
    """Something that ends a visit or a command: one sentence, with the way out."""
