"""The heads-up display: the bars round the board, and the controls and notes that float over it."""
