"""Small Samurai Empires: Rise of Tokugawa, in a terminal. The commands and their JSON are the public interface."""

__version__ = "2.0.0"
