"""Chances before a roll: `compute` works them out, and `sample` estimates them.

Nothing is imported here, so that `model` can be used without loading icepool.
"""
