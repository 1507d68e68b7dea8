"""What one house may see, and all that is worked out from that view alone."""
