"""The engine for the endless plane under any rule. It holds square patches, with a byte for each cell."""
