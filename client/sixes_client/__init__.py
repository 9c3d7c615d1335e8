"""`sixes`: the terminal client. Nothing here is public."""
