"""``cardrules play``: one person against bots."""
