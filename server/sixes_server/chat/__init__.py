"""The feed of chat and notifications, who is online, and invitations."""
