"""Records, tables and clocks, for any game that meets the protocols."""
