"""Practice for lesson 04: the six dangers, their checks, and why correlation is not cause."""

import numpy as np

import settings
import studies
from lecturekit.exercises import Choice, Number, Question, Slip
from lecturekit.explore import Scene
from lecturekit.explore.tools import show
from lecturekit.stats.correlation import pearson
from settings import between, lines, number, pick, some, verdicts

CHECKS = {
    "tests": ("Count the tests, and confirm it in new data", "That guards against a result picked from many. Was this one?"),
    "trend": ("Correlate the changes from year to year", "That guards against two series that both follow the calendar. Are these such series?"),
    "point": ("Compute r with and without one case", "That guards against one extreme point. Does the story have one?"),
    "groups": ("Look within each group", "That guards against pooling unlike groups. Does the story have any?"),
    "third": ("Hold a third variable fixed", "That guards against something that drives both measurements. Does the story point to one?"),
    "curve": ("Plot the data, and look for a U", "That guards against a rise and a fall that cancel. Would you expect both here?"),
}  # fmt: skip
# Groups and the calendar are third variables too, so those checks never compete with that one.
TOO_ALIKE = {"trend": ["third"], "groups": ["third"], "third": ["trend", "groups"]}
# For each danger: the range of r, and stories with the reason for their check.
STORIES = {
    "tests": ((0.4, 0.48), [
        ("In {n} patients, a laboratory correlates 80 blood lipids with a memory score. It reports the best: r = {r}.", "Among 80 tests, about four reach p < 0.05 by chance alone."),
        ("A survey of {n} students asks about 60 foods. Only broccoli goes clearly with mood, at r = {r}, and the paper is about broccoli.", "Among 60 tests, about three reach p < 0.05 by chance alone."),
        ("In {n} volunteers, the thickness of 100 brain regions is correlated with anxiety. The abstract names one region, with r = {r}.", "Among 100 tests, about five reach p < 0.05 by chance alone."),
    ]),
    "trend": ((0.88, 0.97), [
        ("Over {n} years, a country's yearly sales of bottled water and its yearly number of hip replacements have r = {r}.", "Both grew over the decades, and any two things that grow are correlated."),
        ("Over {n} years, a region's yearly count of hedgehogs and its yearly deaths from stroke have r = {r}. Both have fallen.", "Any two things that fall through the years are correlated."),
        ("Over {n} years, the yearly numbers of air passengers and of people with diabetes have r = {r}.", "Both grew over the decades, and any two things that grow are correlated."),
    ]),
    "point": ((0.7, 0.88), [
        ("In {n} patients, two liver enzymes have r = {r}. One patient, with acute hepatitis, has 30 times the usual level of both.", "That patient's rectangle may be larger than all the others together."),
        ("Across {n} lakes, area and the number of fish species have r = {r}. All are small, apart from one inland sea.", "The inland sea is a leverage point, and may make the whole correlation."),
        ("In {n} newborns, days in hospital and the number of blood tests have r = {r}. Nearly all went home within a week; one stayed for five months.", "That baby is a leverage point, and may make the whole correlation."),
    ]),
    "groups": ((0.55, 0.75), [
        ("In {n} adults, half of them women and half men, height and haemoglobin have r = {r}.", "Men are taller and have more haemoglobin, so pooling the sexes makes a correlation."),
        ("In {n} animals, some of them mice and the others rats, tail length and time to solve a maze have r = {r}.", "Two species act like two points, whatever happens within each."),
        ("Two laboratories, whose machines are calibrated differently, pool {n} samples. Sodium and calcium have r = {r}.", "If one laboratory reads higher on both, pooling makes a correlation."),
    ]),
    "third": ((0.5, 0.7), [
        ("In {n} children aged from 5 to 12, the number of adult teeth and the size of the vocabulary have r = {r}.", "Age drives both. Compare children of one age."),
        ("In {n} adults aged from 30 to 85, the share of grey hair and the stiffness of the arteries have r = {r}.", "Age drives both. Compare adults of one age."),
        ("Across {n} towns of all sizes, the number of pharmacies and the number of broken legs have r = {r}.", "A larger population brings more of both. Compare towns of one size."),
    ]),
    "curve": ((0.01, 0.06), [
        ("In {n} cultures kept at 15 to 55 °C, temperature and bacterial growth have r = {r}. The author says that temperature does not matter.", "Growth is poor in the cold and in the heat. The rise and the fall cancel in r."),
        ("In {n} people aged from 5 to 90, age and running speed have r = {r}. The author says that age does not matter.", "Speed rises through childhood and falls in later life. The two cancel in r."),
        ("In {n} pots, watered from hardly at all to flooding, water and plant height have r = {r}. The author says that water does not matter.", "Both drought and flooding stunt a plant. The rise and the fall cancel in r."),
    ]),
}  # fmt: skip
EXPLANATIONS = {
    "reverse": ("The influence may run the other way", "Then the supposed effect would come first, and bring about the supposed cause. Is that what the critic says?"),
    "third": ("A third variable may drive both", "Then the critic would name something else that influences each of the two, and is free to do so. Is that so here?"),
    "chosen": ("The choice of cases may link the two", "Then getting into the study would depend on both measurements. Is that what the critic says?"),
    "coin": ("The design of the study rules it out", "That takes an experiment. Who or what decided the supposed cause here?"),
}  # fmt: skip
# Who was studied, what was found, what the authors conclude, and a critic's reply.
DISPUTES = {
    "reverse": [
        ("older people", "those who walk more have less knee pain", "walking eases the pain", "People whose knees hurt give up walking."),
        ("adults", "those who drink more diet cola are heavier", "diet cola puts on weight", "People switch to it once they have become heavy."),
        ("patients", "those who sleep less are more anxious", "short sleep causes anxiety", "Worry keeps people awake."),
    ],
    "third": [
        ("adults", "those who drink more coffee have poorer lungs", "coffee harms the lungs", "Smoking goes to the lungs, and makes people want coffee."),
        ("women", "those who take more vitamin pills have lower blood pressure", "the pills lower it", "Wealth buys pills, and a healthier life as well."),
        ("patients", "those who were prescribed more oxygen stayed longer in hospital", "oxygen delays recovery", "Severe illness calls for oxygen, and takes longer to heal."),
    ],
    "chosen": [
        ("hospital patients", "those with worse lungs have better hearts", "lung disease protects the heart", "It takes a bad heart or bad lungs to be admitted at all."),
        ("professional basketball players", "the shorter ones shoot more accurately", "height spoils the aim", "A short player gets a contract only by shooting very well."),
        ("medical students", "those with better school marks did worse at interview", "studying harms social skills", "A place went only to those whose two scores had a high sum."),
    ],
    "coin": [
        ("patients, whose doses were drawn by lot", "those on a higher dose have lower blood pressure", "the drug lowers it", "Doctors give the higher doses to their fitter patients."),
        ("volunteers, whose hours of training were drawn by lot", "those who trained more have a slower pulse", "training slows the pulse", "People with strong hearts are the ones who choose to train."),
        ("seedlings, whose amounts of fertilizer were drawn by lot", "those given more grew taller", "fertilizer helps them grow", "Gardeners favour the seedlings that look sturdy."),
    ],
}  # fmt: skip


def false_alarm_risk(rng: np.random.Generator) -> Question:
    """Count the tests, and find the risk of at least one false alarm."""
    things, outcome = pick(rng, [("blood markers", "survival time"), ("foods", "blood pressure"), ("hormones", "bone density"), ("soil minerals", "crop yield")])  # fmt: skip
    if rng.random() < 0.5:
        m = int(rng.integers(4, 10))
        tests = m * (m - 1) // 2
        design = f"measures {m} {things}, and tests the correlation of each with every other"
        count = f"{m} variables make {m} × {m - 1} / 2 = {tests} tests."
        miscounts = [
            Slip(
                1 - 0.95**m, "The power is the number of tests, not of variables. Count the pairs."
            ),
            Slip(1 - 0.95 ** (2 * tests), "You have counted each pair twice."),
        ]
    else:
        tests = int(rng.integers(5, 26))
        design = f"measures {tests} {things}, and tests the correlation of each with {outcome}"
        count = f"Each is tested once, against {outcome}, which makes {tests} tests."
        miscounts = []
    quiet = 0.95**tests
    return Number(
        "Many tests",
        1 - quiet,
        [
            *miscounts,
            Slip(
                quiet, "That is the probability that every test stays quiet. You need its opposite."
            ),
            Slip(
                0.05 * tests,
                "That is the expected number of false alarms. Some studies get several, so the risks do not add.",
            ),
            Slip(0.05, "That is the risk in one test. How many are made?"),
        ],
        prompt=f"A study {design}, at the 5% level. In truth nothing is related to anything. Take the tests as independent.\n\nWhat is the probability, between 0 and 1, of at least one significant result?",
        hints=[
            "First count the tests. Which pairs are tested?",
            "Each test stays quiet with probability 0.95. Find the probability that all of them do.",
        ],
        why=lines(
            count,
            f"All stay quiet with probability 0.95 to the power {tests}, which is {show(quiet, 3)}.",
            f"So the risk is 1 − {show(quiet, 3)} = {show(1 - quiet, 3)}. Bonferroni's rule would demand p < 0.05 / {tests} = {number(0.05 / tests, 2)}.",
        ),
    )


def danger_in_a_plot(rng: np.random.Generator) -> Question:
    """See in a scatterplot whether r is a fair summary, and if not, why."""
    pair = settings.open_pair(rng)
    danger = pick(rng, ["none", "point", "groups", "curve"])
    zx, zy = settings.tidy_cloud(rng, 40, rng.uniform(0.7, 0.85) if danger == "none" else 0, 2.1)
    if danger == "point":
        zx[0] = zy[0] = rng.uniform(9, 12)
        zx, zy = zx / 2 - 1.5, zy / 2 - 1.5
    elif danger == "groups":
        zx, zy = np.hstack(
            [0.55 * np.array(settings.tidy_cloud(rng, 20, 0)) + at for at in (-2, 2)]
        )
    elif danger == "curve":
        zx = np.linspace(-2.5, 2.5, 40) + rng.normal(0, 0.05, 40)
        zy = 0.8 * zx**2 - 2 + 0.3 * zy
    x, y = pair.scaled(zx, pair.sign * zy)
    seen, lesson = {
        "none": ("The dots form one tilted oval.", "That is the shape that r is made for. A plot cannot show hidden tests or confounders, though."),
        "point": ("The dots form a clump with no tilt, and one lies alone in the far corner.", f"Without that dot, r = {show(pearson(x[1:], y[1:]))}. Report both."),
        "groups": ("The dots form two round clumps, in opposite corners.", "Inside each clump r is 0. Find out what divides them, and look within each."),
        "curve": (f"The dots {'fall and then rise' if pair.sign > 0 else 'rise and then fall'} again.", "The two halves cancel. The relation is strong, and r does not see it."),
    }[danger]  # fmt: skip
    options = {
        "none": ("Nothing: r sums up this cloud fairly", "That needs a single oval cloud. Is this one?"),
        "point": ("One extreme point makes the correlation", "Cover the farthest dot. Does the picture change?"),
        "groups": ("Two groups have been pooled", "That would show as two clumps, each with many dots. Do you see them?"),
        "curve": ("The relation is a curve", "Follow the dots from left to right. Do they change direction?"),
    }  # fmt: skip
    return Choice(
        "Behind the number",
        f"A paper on 40 {pair.cases} reports r = {show(pearson(x, y))}. You ask for the data, and plot them. What, if anything, does the plot show to be misleading?",
        verdicts(options, danger, seen),
        shows=Scene([settings.scatter(x, y, pair.x.label, pair.y.label)], seen),
        hints=["Picture the oval cloud that this r suggests. How does the plot differ from it?"],
        why=f"r = {show(pearson(x, y))} is computed correctly. {lesson}",
    )


def pooled_and_within(rng: np.random.Generator) -> Question:
    """Tell the correlation within groups from that of the pooled sample."""
    pair = settings.open_pair(rng)
    within, pooled = pick(rng, [-1, 0, 1]), pick(rng, [-1, 1])
    groups = {}
    for name, at in zip(some(rng, ["Site P", "Site Q"], 2), (-1.8, 1.8), strict=True):
        zx, zy = settings.tidy_cloud(rng, 30, 0.8 * within)
        groups[name] = pair.scaled(0.7 * zx + at, 0.7 * zy + pooled * at)
    words = {1: "positive", 0: "near 0", -1: "negative"}
    options = {
        (inside, overall): (
            f"Within each group {words[inside]}; pooled, {words[overall]}",
            "Cover one group, and look at the tilt of the other alone."
            if inside != within
            else "For the pooled r, forget the colours. Two distant groups act like two points.",
        )
        for inside in words
        for overall in (1, -1)
    }
    tilt = {1: "rises", 0: "has no tilt", -1: "falls"}[within]
    seen = (
        f"Each clump {tilt}, and the one on the right lies {'higher' if pooled > 0 else 'lower'}."
    )
    ending = {
        1: "Here the two agree in sign, but they still answer different questions.",
        0: "All of it comes from mixing the groups: a heterogeneity correlation.",
        -1: "The sign reverses: Simpson's paradox.",
    }[within * pooled]
    return Choice(
        "Two groups",
        f"Here are 60 {pair.cases}, in two groups from different sites. What is r within each group, and what is it when they are pooled?",
        verdicts(options, (within, pooled), seen),
        shows=Scene(
            [settings.grouped(dict(sorted(groups.items())), pair.x.label, pair.y.label)], seen
        ),
        hints=[
            "Look at one colour at a time. Then imagine a line from the middle of one group to the middle of the other."
        ],
        why=f"Within each group r = {show(0.8 * within)}. Pooled, r = {show(pearson(*np.hstack(list(groups.values()))))}. {ending}",
    )


def choose_the_check(rng: np.random.Generator) -> Question:
    """Recognize a danger from how the data arose, and choose its check."""
    danger = pick(rng, STORIES)
    sizes, stories = STORIES[danger]
    (story, reason), r = pick(rng, stories), show(between(rng, *sizes))
    rivals = {key: check for key, check in CHECKS.items() if key not in TOO_ALIKE.get(danger, [])}
    return Choice(
        "Before you believe it",
        f"{story.format(n=2 * rng.integers(18, 26), r=r)}\n\nWhich check does this call for most?",
        studies.four_verdicts(rng, rivals, danger, reason),
        hints=[
            "Take r as correctly computed. What in the way that the data arose could give this r, and yet the wrong idea?"
        ],
        why=f"The r of {r} is correct. The danger lies in what one concludes from it.",
    )


def rival_explanation(rng: np.random.Generator) -> Question:
    """Name the rival to a causal claim, and see when an experiment removes it."""
    kind = pick(rng, DISPUTES)
    who, finding, conclusion, reply = pick(rng, DISPUTES[kind])
    n = 10 * rng.integers(12, 60)
    reasons = {
        "reverse": "The critic swaps cause and effect, and the correlation would be the same either way.",
        "third": "The critic names a confounder: something else that influences both.",
        "chosen": "Either quality can get a case into the study. Cases with neither are missing, and that alone tilts the cloud.",
        "coin": "Nobody chose: lots were drawn, so no confounder had a say.",
    }
    return Choice(
        "A dispute",
        f"In a study of {n} {who}, {finding} (p < 0.001). The authors conclude that {conclusion}. A critic replies:\n\n> {reply}\n\nWhat do you make of the objection?",
        verdicts(EXPLANATIONS, kind, reasons[kind]),
        hints=[
            "First ask whether this was an experiment. If not, draw the critic's story as arrows. Where do they start, and where do they end?"
        ],
        why=f"The small p speaks only against chance. Whether {conclusion} depends on how the data arose.",
    )
