"""What the SSH gateway and the browser gateway share."""
