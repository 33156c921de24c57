"""What a tournament is made of, and the one function that settles a round."""
