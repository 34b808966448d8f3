"""What every game stands on: cards, dealing, errors, options and the protocols."""
