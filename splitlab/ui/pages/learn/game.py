"""Your turn: the clicks so far, with undo and reset."""

from dataclasses import dataclass, field

import streamlit as st

from splitlab.teaching import GAME
from splitlab.teaching.game import after_click, play
from splitlab.ui.pages.learn.controls import control_row
from splitlab.ui.pages.learn.lesson import show_outcome


@dataclass
class _Round:
    """The picks after each move. `moves` names the board, so that no board keeps an earlier click selected."""

    data: str
    picks: int
    history: list[tuple[int, ...]] = field(default_factory=lambda: [()])
    moves: int = 0

    @property
    def board(self) -> str:
        return f"turn{self.moves}"

    def move(self, chosen: tuple[int, ...]) -> None:
        self.moves += 1
        if chosen != self.history[-1]:
            self.history.append(chosen)

    def click(self) -> None:
        for point in st.session_state.get(f"{self.board}-0", {}).get("selection", {}).get("points", [])[:1]:
            self.move(after_click(self.history[-1], point["point_index"], self.picks))

    def undo(self) -> None:
        self.moves += 1
        self.history = self.history[:-1] or [()]


def show_game() -> None:
    """Draw the game. Other data, or another number of picks, start a new round."""
    settings, row = control_row(GAME, GAME.controls)
    game = st.session_state.get("learn_round")
    if game is None or (game.data, game.picks) != tuple(settings.values()):
        game = st.session_state["learn_round"] = _Round(**settings)
    chosen = game.history[-1]
    row.button("Undo", icon=":material/undo:", on_click=game.undo, disabled=len(game.history) == 1)
    row.button("Reset", icon=":material/restart_alt:", on_click=game.move, args=((),), disabled=not chosen)
    show_outcome(play(**settings, chosen=chosen), game.board, on_select=game.click, selection_mode="points")
