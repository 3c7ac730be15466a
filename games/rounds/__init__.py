"""What was played: a round of any game, who took part, and what they were asked and answered."""
