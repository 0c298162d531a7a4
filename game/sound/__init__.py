"""Sound as arrays of samples. `ui/speaker.py` plays them."""
