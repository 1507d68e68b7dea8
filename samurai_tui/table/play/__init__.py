"""The parts of a game's table: what is sent, what is played back, what is asked, and what is foreseen."""
