"""`sixes-server admin`: the administrator's commands, and the running server's side of them."""
