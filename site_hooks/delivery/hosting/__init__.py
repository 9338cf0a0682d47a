"""Serves a finished site to the phones in a room."""
