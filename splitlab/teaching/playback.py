"""The player: run a method, trace it, and put the frames and their sentences in a page."""

from dataclasses import dataclass, replace

import numpy as np

from splitlab.clustering import sphere_exclusion
from splitlab.diagnostics.projection import thinned
from splitlab.diagnostics.trace import Trace, trace_picks, trace_spheres, trace_swaps
from splitlab.distances import Space
from splitlab.engine import Progress, reporting
from splitlab.errors import SplitlabError
from splitlab.plots.page import offline_page
from splitlab.plots.player import Animation, Kind, animate_radius, animate_samples, player_html
from splitlab.splitting import partition
from splitlab.splitting.strategies import MDKS, MoraisLimaMartin
from splitlab.teaching.lesson import Activity, Control, choice, picks_control
from splitlab.teaching.material import TEACHING_SETS
from splitlab.teaching.methods import SPHERE_EXCLUSION, title_of
from splitlab.teaching.narration import naming, tell_picks, tell_spheres, tell_swaps
from splitlab.teaching.pictures import unit_sphere
from splitlab.teaching.stage import Stage

MOST_DRAWN = 1_500
MOST_STEPS = 100
OWN_DATA = "own"

SETTINGS_OF = {
    "ks": ("picks",),
    "spxy": ("picks",),
    "mdks": ("picks",),
    "mlm": ("picks", "swap_frac"),
    SPHERE_EXCLUSION: ("radius",),
}
"""The methods that can be played, and the controls that each responds to."""

PLAYER = Activity(
    "player",
    "Watch it work",
    "Which sample comes next, and why?",
    (
        choice("method", "Method", "The method to replay.", {name: title_of(name) for name in SETTINGS_OF}),
        choice(
            "data", "Data", "A teaching set, or the data loaded in the app.", TEACHING_SETS | {OWN_DATA: "Your data"}
        ),
        picks_control(20, 2, MOST_STEPS),
        Control(
            "swap_frac", "swap_frac", "The share of the smaller set that changes sides.", (0, 0.1, 0.3, 0.5, 1), 0.3
        ),
        Control("radius", "Radius", "A share of the largest distance.", (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5), 0.15),
    ),
    tuple(SETTINGS_OF),
)


@dataclass(frozen=True, eq=False)
class Playback:
    """The steps of a method, their frames, a sentence for each, and a note on what the picture leaves out."""

    title: str
    trace: Trace
    samples: Animation
    radius: Animation
    sentences: list[str]
    note: str

    def html(self) -> str:
        """The player, for the body of a page that has loaded Plotly and sets the CSS variable `--height`."""
        return player_html(self.samples, self.radius, self.sentences, self.note)

    def offline_html(self) -> str:
        """The player as one file."""
        return offline_page(self.title, self.html(), "#player { --height: 100vh; padding: 12px 20px; }")


def playback(
    stage: Stage, *, picks: int = 20, swap_frac: float = 0.3, radius: float = 0.15, progress: Progress | None = None
) -> Playback:
    """Run the stage's method and retell it."""
    study, strategy, name = stage.study, stage.strategy, naming(stage.scene.ids)
    if len(study) < 3:
        raise SplitlabError(f"The player needs at least 3 samples, but there are only {len(study)}. Choose other data.")
    size, drawn, notes = min(picks, len(study) - 1), thinned(stage.scene.points, MOST_DRAWN), []
    kind: Kind
    with reporting(progress, size):
        space = strategy.space(study)
        if stage.method == SPHERE_EXCLUSION:
            clusters = sphere_exclusion(space, radius)
            kind, trace = "spheres", trace_spheres(space, clusters, MOST_STEPS, drawn)
            sentences, reaches = tell_spheres(trace.steps, name, clusters), [clusters.cutoff] * len(trace.steps)
            notes += [f"Only the first {MOST_STEPS} spheres are shown."] * (clusters.n_clusters > MOST_STEPS)
        elif isinstance(strategy, MoraisLimaMartin):
            split = partition(study, replace(strategy, swap_frac=swap_frac), train_size=size, random_state=0)
            kind, trace = "swaps", trace_swaps(space, split, drawn)
            sentences, reaches = tell_swaps(trace.steps, name), []
        else:
            steps, shown = trace_picks(space, partition(study, strategy, train_size=size).train, drawn)
            kind, trace = "picks", Trace(steps[1:], shown)
            sentences = tell_picks(trace.steps, name)
            reaches = [step.parts[0] * space.terms[0].scale for step in trace.steps]
    shape = unit_sphere(space) if stage.to_scale and space.terms[0].rows.shape[1] == 2 else None
    outlines = [] if shape is None else [reach * shape for reach in reaches]
    samples = animate_samples(trace, stage.scene, kind, outlines, covariance=isinstance(strategy, MDKS))
    note = " ".join([*notes, *_left_out(stage, space, trace.shown), *space.notes])
    return Playback(title_of(stage.method), trace, samples, animate_radius(trace.steps, kind), sentences, note)


def _left_out(stage: Stage, space: Space, shown: np.ndarray) -> list[str]:
    notes, (count, width) = [], stage.study.X.values.shape
    if len(shown) < count:
        notes.append(f"The picture is thinned to {len(shown):,} of {count:,} samples; the numbers use them all.")
    if width > 2:
        notes.append(f"Distances use all {width:,} columns, so samples that look close here may not be.")
    if len(space.terms) > 1:
        notes.append("The distance includes y, which is on neither axis.")
    return notes
