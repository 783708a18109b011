"""The `midship` command: one module a command, the batch driver and the store."""
