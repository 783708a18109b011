"""The learned evaluation: a small network. It judges better than the linear one, and costs more."""
