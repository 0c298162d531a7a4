"""Cuts a world into objects, and names them."""
