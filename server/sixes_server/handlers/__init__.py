"""What each request does. `routes.py` lists them all."""
