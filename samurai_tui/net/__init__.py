"""A session over a WebSocket: the host that serves it, and the client that joins it."""
