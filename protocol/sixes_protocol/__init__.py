"""What server and client both know: cards, rules, messages and a seat's view. No I/O."""
