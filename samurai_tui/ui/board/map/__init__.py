"""The map: where its provinces lie, the land, and what is written and moves on it."""
