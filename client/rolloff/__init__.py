"""The Rolloff SDK."""
