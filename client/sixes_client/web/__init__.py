"""The browser door: who a visitor is, and their scenes and intents as JSON."""
