"""Lifeglow's source. Everything in this package is private and may change in any release.

It is installed as `_lifeglow`, so its modules import each other by relative names.
"""
