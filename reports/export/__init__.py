"""The export's format, written and read. docs/export.schema.json describes it.

Every command imports this, so it must not import pandas or the rest of `reports`.
"""
