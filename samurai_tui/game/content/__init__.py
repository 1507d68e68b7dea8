"""Lessons and scenarios: prepared positions on the real engine."""
