"""The pages around the table, one to a file."""
