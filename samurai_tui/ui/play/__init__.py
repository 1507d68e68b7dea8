"""What goes on at the table: choosing moves, playing turns out, and the scene that the widgets show."""
