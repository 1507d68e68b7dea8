"""Parts of a page. Each paints what it is given and knows no rule."""
