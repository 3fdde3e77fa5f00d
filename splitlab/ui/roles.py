"""Controls for what each column is for. The sidebar has the main ones, and the Data page all."""

from typing import Any

import streamlit as st

from splitlab.data import Roles, has_rdkit
from splitlab.data.facts import Candidates, candidates
from splitlab.ui.controls import NONE, columns_or_none, control, setting
from splitlab.ui.state import Session

_FEW = 30
_FROM = {"\0ids": "IDs without their replicate suffix", "\0scaffolds": "Scaffolds of the SMILES"}


def _offered(session: Session) -> Candidates:
    return session.dataset.candidates if session.dataset else candidates(session.table)


def _change(session: Session, **roles: Any) -> None:
    """Change some roles. The target and ID on screen stay as they are, even if they were only guessed."""
    shown = {name: getattr(session.roles, name) for name in ("id", "target")}
    if set(roles.get("target", ())) & {shown["id"]}:
        shown["id"] = NONE
    session.update(roles=shown | roles)


def _help(field: str) -> str | None:
    return Roles.model_fields[field].description


def _several(
    session: Session, label: str, field: str, options: Any, shown: Any = None, also: Any = None, **more: Any
) -> None:
    shown = list(getattr(session.roles, field) or ()) if shown is None else shown
    options = list(dict.fromkeys([*options, *shown]))
    control(
        st.multiselect,
        label,
        f"roles.{field}",
        shown,
        lambda names: _change(session, **{field: names}, **(also or {})),
        options=options,
        help=_help(field),
        wrap=True,
        **more,
    )


def _one(session: Session, label: str, field: str, options: Any, **also: Any) -> None:
    shown = getattr(session.roles, field) or NONE
    control(
        st.selectbox,
        label,
        f"roles.{field}",
        shown,
        lambda name: _change(session, **{field: name}, **also),
        help=_help(field),
        **columns_or_none(options, shown),
    )


def target(session: Session) -> None:
    """The column or columns to predict."""
    _several(
        session,
        "Target",
        "target",
        _offered(session).target,
        also={"classes": None},
        placeholder="None",
        select_all=False,
    )


def features(session: Session) -> None:
    """The features: by name if they are few, and otherwise as ranges."""
    data, roles = session.dataset, session.roles
    offered = [name for name in _offered(session).features if name not in (*(roles.target or ()), roles.id)]
    if len(offered) <= _FEW:
        shown = [name for name in data.X.columns if name in offered] if data else list(roles.features or ())
        _several(session, "Features", "features", offered, shown, placeholder="None")
        return
    hint = "Type a name, or a range as first:last"
    _several(session, "Features", "features", offered, accept_new_options=True, select_all=False, placeholder=hint)
    st.caption("Add a name, or type a range such as `1100:2500` and press Enter.")


def identifier(session: Session) -> None:
    """The column that names the samples."""
    _one(session, "ID", "id", _offered(session).id)


def groups(session: Session) -> None:
    """Where replicate groups come from."""
    roles = session.roles
    sources = [
        key for key, possible in zip(_FROM, (roles.id, roles.smiles or _has_smiles(session)), strict=True) if possible
    ]
    shown = f"\0{roles.groups_from}" if roles.groups_from else roles.groups or NONE

    def apply(choice: str) -> None:
        derived = choice in _FROM
        _change(session, groups=NONE if derived else choice, groups_from=choice[1:] if derived else None)

    control(
        st.selectbox,
        "Replicate groups",
        "roles.groups",
        shown,
        apply,
        options=columns_or_none([*sources, *_offered(session).groups], shown)["options"],
        format_func=lambda choice: _FROM.get(choice, choice or "(none)"),
        help="Rows of one group always stay in the same set. Groups come from a column, or from IDs such as 7a, 7b.",
    )


def _has_smiles(session: Session) -> bool:
    spectra = session.dataset is not None and session.dataset.kind == "spectra"
    return has_rdkit() and bool(_offered(session).smiles) and not spectra


def rarer(session: Session) -> None:
    """Classes, one-hot columns, SMILES and averaging."""
    offered = _offered(session)
    if offered.one_hot or session.roles.one_hot:
        _several(session, "One-hot encode", "one_hot", offered.one_hot, placeholder="None", select_all=False)
    if _has_smiles(session):
        _one(session, "Fingerprints from SMILES", "smiles", offered.smiles, features=None)
    elif any("smiles" in name.lower() for name in offered.smiles):
        st.caption('For fingerprints from SMILES, install splitlab with its extra: `pip install ".[chem]"`.')
    if session.roles.target:
        setting(st.toggle, "The target is a class code", "roles.classes", shown=bool(session.roles.classes))
    setting(st.toggle, "Average the replicates", "roles.average")
