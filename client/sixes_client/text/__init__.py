"""Words and card symbols in the three languages, for the core and the front ends alike."""
