"""The full screen: scenes become cells, and keys and clicks become intents."""
