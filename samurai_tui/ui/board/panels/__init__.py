"""What lies around the map, and what opens over it."""
