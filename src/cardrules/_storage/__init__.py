"""Records, tables and JSON, for any game that meets the protocols."""
