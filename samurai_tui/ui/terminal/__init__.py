"""What lies between a terminal and the screens: reading keys, keeping their order, filters, and ending cleanly."""
