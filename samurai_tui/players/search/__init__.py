"""Choosing among moves by looking ahead."""
