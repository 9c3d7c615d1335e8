"""Players, tables, seats and clocks. Requests and the time go in; an outbox fills."""
