"""From terms and faces to words. No verdict depends on it."""
