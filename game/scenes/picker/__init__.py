"""The pattern picker."""
