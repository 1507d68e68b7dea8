"""The screens of a hosted game: hosting, joining, who is there, and chat."""
