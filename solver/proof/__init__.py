"""Everything that may say `lost`. docs/proofs.md shows why it can be trusted."""
