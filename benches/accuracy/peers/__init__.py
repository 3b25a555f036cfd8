"""Each module has a list `CONTESTS`."""
