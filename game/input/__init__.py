"""From mouse and keys to commands."""
