"""Cutting a world into objects, and naming them."""
