"""Computer daimyo: a view in, a move out."""
