"""Who people are: guests, passwords, sign-in tokens and ratings."""
