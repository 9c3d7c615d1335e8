"""Chat, notifications, who is online, and muting."""
