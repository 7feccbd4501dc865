"""From typed text to terms and settings. A verifier needs none of it."""
