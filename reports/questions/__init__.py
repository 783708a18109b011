"""One module a question. Its `ask` gives its sections and its part of the summary."""
