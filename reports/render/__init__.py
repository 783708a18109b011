"""Sections to the page, the terminal, Markdown and the folder. Nothing is computed here."""
