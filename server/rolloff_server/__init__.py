"""The server. Not a public API: run it with `rolloff serve`."""
