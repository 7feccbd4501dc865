"""What both ends must agree on. No I/O, clock or global randomness. Not a public API."""
