"""One game in play. Every front end is its client, so each rule of play is written once, here."""
