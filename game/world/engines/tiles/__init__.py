"""The engine for the endless plane under a rule with a truth table. It holds square tiles of bits."""
