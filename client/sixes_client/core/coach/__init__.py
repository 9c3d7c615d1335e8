"""Getting better at the game: hints, the lesson's commentary, and puzzles."""
