"""The player, the lessons and the game: their data, sums and words."""

from splitlab.teaching.game import GAME
from splitlab.teaching.lesson import Activity, Control, Lesson, Outcome
from splitlab.teaching.lessons import LESSONS
from splitlab.teaching.methods import METHODS, title_of
from splitlab.teaching.playback import PLAYER

ACTIVITIES = {activity.key: activity for activity in (PLAYER, *LESSONS, GAME)}
"""Everything on the Learn page, in order, by its name in a link."""

__all__ = ["ACTIVITIES", "GAME", "LESSONS", "METHODS", "PLAYER", "Activity", "Control", "Lesson", "Outcome", "title_of"]
