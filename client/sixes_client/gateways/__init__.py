"""What the SSH door and the browser door share."""
