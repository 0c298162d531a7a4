"""What is kept on disk between starts. docs/files.md describes the formats."""
