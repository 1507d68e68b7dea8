"""One game in play. Every front end is its client."""
