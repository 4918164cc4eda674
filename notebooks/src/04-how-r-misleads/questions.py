from dataclasses import replace

import pandas as pd

from lecturekit.datasets import load
from lecturekit.exercises import Choice, Number, Slip, right, wrong
from lecturekit.stats.correlation import correlate

penguins, anscombe = load("penguins"), load("anscombe")
third = anscombe[anscombe["set"] == 3]


def _bill_r(species: str) -> float:
    return correlate("bill_length", "bill_depth", penguins[penguins["species"] == species]).r


def _r_from_summaries(q: Number) -> Number:
    groups = {"All": penguins} | dict(list(penguins.groupby("species")))
    rows = {
        name: [
            birds["bill_length"].std(),
            birds["bill_depth"].std(),
            birds["bill_length"].cov(birds["bill_depth"]),
        ]
        for name, birds in groups.items()
    }
    table = pd.DataFrame(rows, index=["SD of length", "SD of depth", "Covariance"]).T
    return replace(
        q,
        prompt="Here are the standard deviations (SD) of bill length and depth, and their covariance. What is $r$ among the Gentoo penguins?",
        shows=table.round(3),
        slips=[
            Slip(
                correlate("bill_length", "bill_depth", penguins).r,
                "That is all the penguins together.",
            ),
            Slip(_bill_r("Adelie"), "Those are the Adélie."),
            Slip(_bill_r("Chinstrap"), "Those are the Chinstrap."),
            Slip(
                rows["Gentoo"][2], "That is the covariance. Divide it by both standard deviations."
            ),
        ],
        hints=["As in lesson 02, r is the covariance divided by the product of the two SDs."],
        why=f"In the row of the Gentoo, r = 1.946 / (3.082 × 0.981). {q.why}",
        code="",
    )


def _spearman_by_hand(q: Number) -> Number:
    values = third[["x", "y"]].sort_values("x")
    table = values.join(values.rank().astype(int).add_prefix("rank of "))
    return replace(
        q,
        prompt="Ranks should resist the outlier in set 3. Here are its 11 points. Each column of ranks has mean 6 and variance 11, and in the first nine rows the products of their deviations add up to 69. What is Spearman's $r_s$?",
        shows=table.set_axis(range(1, 12)),
        slips=[
            Slip(correlate("x", "y", third).r, "That is Pearson's r of the values. Use the ranks."),
            Slip(1, "Not quite perfect: the outlier is one place out of order."),
            Slip(
                10.9, "That is the covariance of the ranks. Divide it by both standard deviations."
            ),
        ],
        hints=[
            "In the last two rows, subtract 6 from each rank and multiply the two deviations. Add both products to the 69.",
            "Divide that sum by n − 1 for the covariance, and then by √11 × √11.",
        ],
        why=f"The last two products are 4 × 5 and 5 × 4, which bring the sum to 109. The covariance is 109 / 10 = 10.9, and dividing by √11 × √11 gives 10.9 / 11. {q.why}",
        code="",
    )


QUESTIONS = [
    Choice(
        "04.1",
        "You measure 10 completely unrelated variables, and test every pair. How likely is at least one p below 0.05?",
        [
            wrong("About 5%", "That is the risk in one test. How many tests are you making?"),
            wrong("About 40%", "That would be right for 10 tests. But how many pairs are there?"),
            right(
                "About 90%",
                "Ten variables make 45 pairs, and each is a new chance of a false alarm.",
            ),
            wrong(
                "We cannot tell without the sample size",
                "With no true relation, a test raises a false alarm 5% of the time, whatever n is.",
            ),
        ],
    ),
    Number(
        "04.2",
        1 - 0.95**15,
        [
            Slip(
                1 - 0.95**6, "The power is the number of tests, not of variables. Count the pairs."
            ),
            Slip(
                1 - 0.95**30,
                "You have counted each pair twice: A with B is the same test as B with A.",
            ),
            Slip(
                0.95**15,
                "That is the probability that every test stays quiet. You need its opposite.",
            ),
            Slip(
                15 * 0.05,
                "That is the expected number of false alarms. Some studies get several, so the risks do not add. Start from 0.95.",
            ),
        ],
        prompt="You test every pair among 6 unrelated variables. By the formula, what is the probability, between 0 and 1, of at least one false alarm?",
        hints=[
            "First count the pairs: m(m − 1)/2, with m = 6.",
            "Then put that count in place of c in 1 − 0.95ᶜ.",
        ],
        code="pairs = 6 * 5 / 2\n1 - 0.95**pairs",
        why="Six variables make 6 × 5 / 2 = 15 tests. All stay quiet with probability 0.95¹⁵ = 0.463, which leaves 0.537: a false alarm is already more likely than not.",
    ),
    Choice(
        "04.3",
        "Over 20 years, sales of organic food and diagnoses of autism both rose steadily, with r = 0.99. What does this r say about a link?",
        [
            wrong(
                "It shows one: chance cannot give 0.99",
                "It need not be chance. What r would you get with anything else that rose steadily?",
            ),
            right(
                "Very little: any two steady rises would give such an r",
                "Both series follow the calendar, so they follow each other, whether or not they are linked.",
            ),
            wrong(
                "It shows one, if Spearman's rₛ is also high",
                "If both rise every year, what are their ranks? Would that differ for unrelated series?",
            ),
        ],
    ),
    Choice(
        "04.4",
        "In each of two groups, y falls as x rises. You pool them into one sample. What can the pooled r be?",
        [
            wrong(
                "Only negative, as in both groups",
                "That holds if the groups lie on top of each other. What if one lies far up and to the right?",
            ),
            wrong(
                "Negative or 0, but not above 0",
                "Sketch two small falling clouds in opposite corners. Which rectangles are the largest?",
            ),
            right(
                "Anything, even a strongly positive r",
                "The pooled r also depends on where the groups lie, and that can outweigh all that happens inside them.",
            ),
        ],
    ),
    Number(
        "04.5",
        _bill_r("Gentoo"),
        [
            Slip(
                correlate("bill_length", "bill_depth", penguins).r,
                "That is all the penguins together. Pass the smaller table to `lk.correlate`.",
            ),
            Slip(_bill_r("Adelie"), "Those are still the Adélie. Change the name in the query."),
            Slip(
                _bill_r("Chinstrap"),
                "That is the value for the Chinstrap. Check the name in your query.",
            ),
        ],
        prompt="What is $r$ between bill length and depth among the `Gentoo` penguins?",
        hints=[
            "Copy the line that made `adelie`, and change the species. Then correlate in the new table."
        ],
        code='gentoo = penguins.query("species == \'Gentoo\'")\nlk.correlate("bill_length", "bill_depth", gentoo).r',
        why="Clearly positive, though the pooled r is negative. Within a species, a longer bill tends to be a deeper one.",
        without_python=_r_from_summaries,
    ),
    Choice(
        "04.6",
        "Among 5,000 children aged 4 to 12, shoe size and reading score have r = 0.7. What is the best next step?",
        [
            right(
                "Compare children of the same age",
                "Age drives both feet and reading. Hold it fixed, and see what is left.",
            ),
            wrong(
                "Repeat the study with more children",
                "Chance is not the problem. A larger study would measure the same r more precisely.",
            ),
            wrong(
                "Use Spearman's rank correlation",
                "Ranks guard against outliers. Which children have both large feet and high scores?",
            ),
            wrong(
                "Test again, with a stricter limit for p",
                "It would pass any limit. What else differs between children with small and large feet?",
            ),
        ],
    ),
    Choice(
        "04.7",
        "In a large study, hours of sleep and risk of illness have r = 0.00. What can you conclude?",
        [
            wrong(
                "Sleep tells us nothing about the risk",
                "Suppose that both very short and very long sleep go with illness. What would r be?",
            ),
            right(
                "Only that there is no straight-line trend",
                "That is all that r measures. A strong U-shaped relation could hide behind it.",
            ),
            wrong(
                "Changing your sleep would not change your risk",
                "That is a claim about cause, and r does not even rule out a curved relation.",
            ),
        ],
    ),
    Number(
        "04.8",
        correlate("x", "y", third, method="spearman").r,
        [
            Slip(
                correlate("x", "y", third).r,
                'That is Pearson\'s r, or all four sets together. Pick out set 3, and add `method="spearman"`.',
            ),
            Slip(1, "Not quite perfect: the outlier is one place out of order. Keep more digits."),
        ],
        prompt="Ranks should resist the outlier in set 3. What is Spearman's $r_s$ in that set? The table's columns are `set`, `x` and `y`.",
        hints=[
            '`anscombe.query("set == 3")` gives the rows. A number needs no quotes of its own.',
            'Pass that table to `lk.correlate`, with `method="spearman"`.',
        ],
        code='third = anscombe.query("set == 3")\nlk.correlate("x", "y", third, method="spearman").r',
        why="Nearly 1: the outlier has only swapped ranks with its neighbour. A gap between r and rₛ is a signal to look at the plot.",
        without_python=_spearman_by_hand,
    ),
]
