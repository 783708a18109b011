"""Files, streams, signals, logs and the limits of the machine."""
