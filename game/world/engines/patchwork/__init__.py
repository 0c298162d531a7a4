"""The endless plane as square patches, a byte to a cell. It needs only a rule's `next`."""
