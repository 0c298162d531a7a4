"""What is stored on disk between starts. docs/reference/storage.md describes the formats."""
