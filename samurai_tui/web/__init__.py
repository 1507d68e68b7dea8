"""The page that a link opens in a browser: a table's `Display` as HTML and SVG."""
