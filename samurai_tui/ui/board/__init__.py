"""Everything painted on the table. The widgets show a `Scene` and post messages; they decide nothing."""
