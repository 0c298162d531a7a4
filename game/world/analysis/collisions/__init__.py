"""What things do when they meet: the workshop's forecast, and the steps that the games share with it."""
