"""Hands a scripted evening's export to the checks that read it."""

import os
import shutil
from pathlib import Path


def keep_export(path, name):
    """With ROLLOFF_KEEP_EXPORTS set to a folder, a run leaves its evenings there to look at."""
    if folder := os.environ.get("ROLLOFF_KEEP_EXPORTS"):
        shutil.copy(path, Path(folder) / f"{name}.rolloff")
