"""Asking what is there: the census, the collection, the soup search and the history picture."""
