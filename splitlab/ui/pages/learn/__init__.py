"""The Learn page: the player, the lessons and the game."""

from splitlab.ui.pages.learn.page import render

__all__ = ["render"]
