"""Getting better at the game: puzzles, and the daily challenge."""
