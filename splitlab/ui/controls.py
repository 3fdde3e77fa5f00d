"""Widgets that show and change the session's recipe. They keep no state of their own."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from splitlab.errors import SplitlabError
from splitlab.splitting import Parameter
from splitlab.ui.state import current

_LIMITS = ("min_value", "max_value", "step")

NONE = ""
"""The option that stands for "no column"."""


@contextmanager
def drawing(page: str) -> Iterator[None]:
    """Keep track of which controls the browser has, as of the last run that was not cut short."""
    if st.session_state.get("page") != page:
        st.session_state.update({"page": page, "on screen": {}})
    drawn = st.session_state["being drawn"] = {}
    yield
    st.session_state["on screen"] = drawn


def guarded(action: Callable[..., object]) -> Callable[..., None]:
    """A callback whose refusal becomes a message, and changes nothing."""

    def run(*arguments: Any) -> None:
        try:
            action(*arguments)
        except SplitlabError as error:
            current().messages.append((True, str(error)))

    return run


def control(
    widget: Callable[..., Any], label: str, key: str, value: Any, apply: Callable[[Any], object], **options: Any
) -> None:
    """A widget that shows `value`, and passes the user's change to `apply`."""
    # Sending the value on every run would pull back a slider that is being dragged. But a widget that is new
    # to the browser, or whose limits changed, starts from its default unless the value is sent. The browser
    # knows a choice by its title, so that counts too.
    titles = map(options.get("format_func", str), options.get("options", ()))
    form = hash((label, *titles, *map(options.get, _LIMITS)))
    in_browser = st.session_state.get("on screen", {}).get(key) == form
    if not in_browser or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    st.session_state.setdefault("being drawn", {})[key] = form
    widget(label, key=key, on_change=guarded(lambda: apply(st.session_state[key])), **options)


def setting(
    widget: Callable[..., Any],
    label: str,
    path: str,
    *,
    shown: Any = ...,
    store: Callable[[Any], Any] | None = None,
    **options: Any,
) -> None:
    """A widget for the recipe's "part.field", with the field's description as its help.

    Args:
        shown: what to show, if not the field itself, such as the default that None stands for.
        store: turns the widget's value into the field's.
    """
    session = current()
    part, field = path.split(".")
    settings = getattr(session.recipe, part)
    options.setdefault("help", type(settings).model_fields[field].description)
    value = getattr(settings, field) if shown is ... else shown
    control(
        widget,
        label,
        path,
        value,
        lambda new: session.update(**{part: {field: store(new) if store else new}}),
        **options,
    )


def optional_setting(label: str, path: str, **options: Any) -> None:
    """A menu for a field that may be None, for which the option `NONE` stands."""
    part, field = path.split(".")
    shown = getattr(getattr(current().recipe, part), field) or NONE
    setting(st.selectbox, label, path, shown=shown, store=lambda name: name or None, **options)


def named(titles: Mapping[Any, str]) -> dict[str, Any]:
    """The options of a choice whose values have titles."""
    return {"options": list(titles), "format_func": titles.__getitem__}


def columns_or_none(columns: Any, *also: str | None) -> dict[str, Any]:
    """The options of a choice of one column or none."""
    options = list(dict.fromkeys([NONE, *columns, *filter(None, also)]))
    return {"options": options, "format_func": lambda name: name or "(none)"}


def parameter_control(parameter: Parameter, key: str, value: Any, apply: Callable[[Any], object]) -> None:
    """The widget for a strategy's parameter, by the kind that the strategy declares."""
    widgets: dict[str, tuple[Callable[..., Any], dict[str, Any]]] = {
        "share": (st.slider, {"min_value": 0.0, "max_value": 1.0, "step": 0.01}),
        "count": (st.number_input, {"min_value": 1, "step": 1}),
        "switch": (st.toggle, {}),
        "choice": (st.selectbox, {"options": parameter.choices, "format_func": str.capitalize}),
    }
    if parameter.kind in widgets:
        widget, options = widgets[parameter.kind]
        shown = float(value) if parameter.kind == "share" else value
        control(widget, parameter.title, key, shown, apply, help=parameter.help, **options)


def upload(label: str, name: str, receive: Callable[[Any], object], **options: Any) -> None:
    """An upload box that hands its files over and empties itself, so that each is held only once."""
    turn = st.session_state.setdefault(f"{name} turn", 0)
    key = f"{name} {turn}"

    def take() -> None:
        if files := st.session_state[key]:
            st.session_state[f"{name} turn"] = turn + 1
            receive(files)

    st.file_uploader(label, key=key, on_change=guarded(take), **options)
