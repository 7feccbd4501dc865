"""The expressions of `total`, as logged: their limits and their value."""
