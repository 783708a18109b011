"""The export: chosen from the store, written and read. docs/export.schema.json describes it."""
