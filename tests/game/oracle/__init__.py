"""A second implementation of the rules, plain and slow, that shares no code with the engine.

It reads the raw rules file and learns each shuffle from the JSON views and events, as any outside program could.
"""
