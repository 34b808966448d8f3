"""The parts that ``history=True`` adds to an observation, in a file for each game."""
