"""One small function for each chat command. `core/command_table.py` says which module holds each."""
