"""The ledger of results, and every figure that is counted from it."""
