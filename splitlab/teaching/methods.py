"""What each method is and is for, in Markdown: the one text behind the app and docs/methods.md."""

from dataclasses import dataclass

from splitlab.splitting import STRATEGIES

SPHERE_EXCLUSION = "sphere"


@dataclass(frozen=True)
class Method:
    """A method's entry. `formula` is LaTeX; $S$ stands for the rows picked so far."""

    rule: str
    formula: str
    use: str
    avoid: str
    reference: str

    @property
    def markdown(self) -> str:
        """The entry without its title."""
        parts = (
            self.rule,
            f"$$\n{self.formula}\n$$",
            f"**Use it** {self.use}",
            f"**Do not use it** {self.avoid}",
            f"**Reference.** {self.reference}",
        )
        return "\n\n".join(parts)


def title_of(name: str) -> str:
    """The name for people of a key of `METHODS`."""
    return "Sphere exclusion" if name == SPHERE_EXCLUSION else STRATEGIES[name].label


_SNEE = "Snee (1977). Validation of regression models: methods and examples. *Technometrics* 19, 415–428."
_NAES = (
    "Næs (1987). The design of calibration in near infra-red reflectance analysis by clustering. "
    "*Journal of Chemometrics* 1, 121–134."
)
_ROBERTS = (
    "Roberts et al. (2017). Cross-validation strategies for data with temporal, spatial, hierarchical, or "
    "phylogenetic structure. *Ecography* 40, 913–929. doi:10.1111/ecog.02881"
)
_BUTINA = (
    "Butina (1999). Unsupervised data base clustering based on Daylight's fingerprint and Tanimoto similarity. "
    "*Journal of Chemical Information and Computer Sciences* 39, 747–750. doi:10.1021/ci9803381"
)

METHODS = {
    "random": Method(
        "Shuffle the rows with a seed and take the first $k$ of $n$ for training.",
        r"P(\text{row } i \text{ is in train}) = k / n",
        "to estimate the error on new samples from the same source, and as the baseline for every other method.",
        "to choose a small calibration set, which will miss rare kinds of sample, or on replicates without groups.",
        f"No single origin. For data splitting in general, see {_SNEE}",
    ),
    "ks": Method(
        "Start with the two rows farthest apart. Then keep adding the row that is farthest from its nearest pick "
        "in $S$, the rows picked so far. This rule is called maximin, and the method also CADEX.",
        r"\text{next} = \arg\max_{i \notin S} \; \min_{j \in S} \; d(x_i, x_j)",
        "to choose calibration samples that span the data, or which samples to send to the laboratory: it needs no y.",
        "before you have checked for outliers, which it picks first, or to get a fair test set from the rows left.",
        "Kennard and Stone (1969). Computer aided design of experiments. *Technometrics* 11, 137–148. "
        "doi:10.1080/00401706.1969.10490666",
    ),
    "spxy": Method(
        "Kennard–Stone on the sum of two distances, one in X and one in y, each divided by its largest value over "
        "all pairs. Several y columns are standardised first; class labels are 0 apart if equal and 1 if not. "
        "A term whose largest value is 0 is left out, with a note.",
        r"d(i, j) = \frac{d_X(i, j)}{\max d_X} + \frac{d_y(i, j)}{\max d_y}",
        "when y is known for every row and the calibration set must span y as well as X.",
        "to choose which samples to measure, since it needs their y, or when y may hold gross errors.",
        "Galvão, Araujo, José, Pontes, Silva and Saldanha (2005). A method for calibration and validation subset "
        "partitioning. *Talanta* 67, 736–740. doi:10.1016/j.talanta.2005.03.025",
    ),
    "mdks": Method(
        "SPXY with the Mahalanobis distance for X, where $C$ is the covariance matrix. Every direction in the data "
        "then counts alike, however little it varies.",
        r"d_X(i, j) = \sqrt{(x_i - x_j)^\top C^{-1} (x_i - x_j)}",
        "when y is known, the columns are correlated, and their weak directions hold signal.",
        "when the weak directions are noise, which it magnifies, or to choose which samples to measure.",
        "Saptoro, Tadé and Vuthaluru (2012). A modified Kennard-Stone algorithm for optimal division of data for "
        "developing artificial neural network models. *Chemical Product and Process Modeling* 7(1). "
        "doi:10.1515/1934-2659.1645",
    ),
    "mlm": Method(
        "Kennard–Stone, after which $m$ random rows of each set change sides. `swap_frac` is $f$, 0.1 by default. "
        "For one seed, the swaps at a smaller $f$ are among those at a larger one.",
        r"m = \operatorname{round}\big(f \cdot \min(n_\text{train}, n_\text{test})\big)",
        "to keep most of Kennard–Stone's spread while some outlying rows get a chance to be tested.",
        "when the calibration set must hold every extreme: any pick may be swapped out.",
        "Morais, Santos, Lima and Martin (2019). Improving data splitting for classification applications in "
        "spectrochemical analyses employing a random-mutation Kennard-Stone algorithm approach. *Bioinformatics* 35, "
        "5257–5263. doi:10.1093/bioinformatics/btz421",
    ),
    "duplex": Method(
        "The farthest pair starts train, and the farthest pair of the rest starts test. The two sets then take "
        "turns, each adding the free row farthest from its own members. When one is full, the other gets the rest.",
        r"\text{next for } T = \arg\max_{i \text{ free}} \; \min_{j \in T} \; d(x_i, x_j)",
        "when the test set should span the data as the training set does.",
        "to estimate the error on typical samples: a small test set gets more than its share of extremes.",
        _SNEE,
    ),
    "optisim": Method(
        "Start from a random row. For each pick, draw a set $C$ of `subsample` candidates (10 by default) that lie "
        "beyond `radius` (0 by default) of all picks $S$, and take the farthest. If candidates run out, maximin "
        "fills the rest, with a note.",
        r"\text{next} = \arg\max_{i \in C} \; \min_{j \in S} \; d(x_i, x_j)",
        "for a set between typical and diverse: one candidate is random selection, and all of them is maximin.",
        "when every extreme must be picked, or the picks must not depend on a seed.",
        "Clark (1997). OptiSim: an extended dissimilarity selection method for finding diverse representative "
        "subsets. *Journal of Chemical Information and Computer Sciences* 37, 1181–1188. doi:10.1021/ci970282v",
    ),
    "kmeans": Method(
        "Find as many k-means centres $c$ as the smaller set has rows. Largest cluster first, the free row nearest "
        "each centre goes to that set. The distance is always Euclidean.",
        r"\min_{c_1, \dots, c_k} \; \sum_i \min_j \; \lVert x_i - c_j \rVert^2",
        "for a small set of typical samples from every region.",
        "when the calibration must reach the edges of the data, or when Euclidean distance does not suit them.",
        _NAES,
    ),
    "sorted": Method(
        "Sort by one numeric y and set the lowest and the highest row aside for train. Of the $m$ rows between "
        "them, $t$ evenly spaced ranks, counted from 0, go to test.",
        r"\text{rank}_j = \big\lfloor (j + \tfrac12) \, m / t \big\rfloor, \quad j = 0, \dots, t - 1",
        "to give both sets the same distribution of y, without a seed.",
        "to cover X, which it never looks at, or to test beyond the calibrated range.",
        f"Systematic sampling, with no single origin. For data splitting in general, see {_SNEE}",
    ),
    "group": Method(
        "Visit whole groups in random order. A group $G$ joins train, $T$, only if that brings it closer to the $k$ "
        "rows asked for. Neither set is left empty.",
        r"\text{take } G \iff \big| \, |T| + |G| - k \, \big| < \big| \, |T| - k \, \big|",
        "when rows share a specimen, batch, site or patient, and the model will meet new ones.",
        "with only a few groups: the sizes cannot be met, and the result depends on which group is held out.",
        _ROBERTS,
    ),
    "cluster": Method(
        "Group shuffle on the clusters of sphere exclusion. By default the radius $r$ is the largest on a grid at "
        "which the biggest cluster fits in the smallest set.",
        r"r = \max \{ \rho : \text{largest cluster at } \rho \le \text{rows in the smallest set} \}",
        "to test a model on kinds of sample that it has not seen, such as a new chemical series.",
        "to estimate the error on more samples of the same kinds, which it tends to overstate.",
        f"For holding out blocks of similar rows, {_ROBERTS}",
    ),
    SPHERE_EXCLUSION: Method(
        "A clustering, not a split. The first unassigned row becomes a centre $c$ and takes every unassigned row "
        "within the radius $r$, a share of the largest distance. Repeat until no row is left.",
        r"\text{cluster}(c) = \{ i \text{ unassigned} : d(x_i, x_c) \le r \cdot \max d \}",
        "to group similar samples when you know how similar, but not how many groups there are.",
        "to guarantee a gap between clusters: only the centres are kept apart, unless you ask for connected groups.",
        f"For the order by density, {_BUTINA}",
    ),
}
