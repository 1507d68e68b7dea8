"""The Textual app."""

import os

# Textual reads this as it is imported. At its own 60, a key that follows a step of motion waits up to a frame for
# its turn to be drawn. Frames are only drawn when something changes, so this draws no more of them.
os.environ.setdefault("TEXTUAL_FPS", "250")
