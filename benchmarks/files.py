"""What training and tuning share: where the weights are, and which seeds they may use."""

from pathlib import Path

WEIGHTS = Path(__file__).parent.parent / "solver" / "search" / "weights"
FIRST_TUNING_SEED = 1_000_000_000  # Results are reported on lower seeds.
