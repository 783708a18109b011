"""The formulas, and running the exhaustive search. docs/proofs.md justifies them."""
