"""Turns cells into pixels with numpy alone, and pictures back into cells."""
