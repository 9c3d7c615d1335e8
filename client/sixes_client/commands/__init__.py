"""The commands of `sixes`: their flags, and what each does."""
