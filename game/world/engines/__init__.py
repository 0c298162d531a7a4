"""Worlds that step. An engine neither draws nor reads files."""
