"""The `rolloff` command."""
