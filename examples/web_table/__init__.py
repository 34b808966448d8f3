"""A web table for President and King: the reference for hosting matches with cardrules."""
