"""Walkthroughs: a system is state plus actions, and a game is played by taps."""
