"""`sixes-server admin`: the owner's commands, and the running server's side of them."""
