"""The engine for the endless plane under a rule of gates. It holds square tiles of bits."""
