from dataclasses import replace

import numpy as np

from lecturekit.datasets import load
from lecturekit.exercises import Choice, Number, Slip, right, wrong
from lecturekit.stats.correlation import correlate

everyone = load("bodyfat_all")


def _find_the_ranks(q: Number) -> Number:
    values = everyone[["bmi", "bodyfat"]]
    table = values.join(values.rank().add_prefix("rank of ")).corr()
    half = "Only one of those two is ranked. Spearman ranks both."
    return replace(
        q,
        prompt="This table holds Pearson's $r$ for every pair of four columns, in all 252 men. What is Spearman's correlation of BMI and body fat?",
        shows=table.round(3),
        slips=[
            Slip(table.loc["bmi", "bodyfat"], "That is Pearson's r of the values themselves."),
            Slip(table.loc["bmi", "rank of bodyfat"], half),
            Slip(table.loc["rank of bmi", "bodyfat"], half),
        ],
        hints=["Spearman's correlation is Pearson's r of two columns of ranks."],
        why="It stands where the two columns of ranks meet. Pearson's r of the values is about half as large. The mistyped height gives one man an impossible BMI, but his rank can be no higher than last.",
        code="",
    )


QUESTIONS = [
    Choice(
        "03.1",
        "Two variables are completely unrelated. You measure them in 10 people. How far from 0 can r plausibly land?",
        [
            wrong(
                "Nowhere: unrelated variables give exactly 0",
                "It is 0 in the population. Will ten people's plus and minus rectangles cancel exactly?",
            ),
            wrong(
                "Only about 0.2 to either side",
                "That would hold for about 100 people. With 10, each one counts for much more.",
            ),
            right(
                "As far as 0.6 to either side",
                "About one such study in 15 lands even farther out. Small samples make impressive correlations out of nothing.",
            ),
        ],
    ),
    Number(
        "03.2",
        0.4 * (25 / 0.84) ** 0.5,
        [
            Slip(0.4 * (27 / 0.84) ** 0.5, "The numerator under the root is n − 2, not n."),
            Slip(
                0.4 * (25 / 0.6) ** 0.5, "The denominator under the root is 1 − r². Square r first."
            ),
            Slip(0.4 * 25 / 0.84, "The square root is missing."),
        ],
        prompt="In 27 patients, salt intake and blood pressure have $r = 0.4$. What is $T$?",
        hints=["Work out (n − 2) / (1 − r²) first. Take its square root, and multiply by r."],
        code="0.4 * np.sqrt((27 - 2) / (1 - 0.4**2))",
        why="Under the root stands 25 / 0.84 = 29.76. Its root is 5.455, and 0.4 × 5.455 = 2.18. With 25 degrees of freedom the critical value is 2.06, so this correlation is just significant.",
    ),
    Choice(
        "03.3",
        "In 100,000 blood donors, coffee intake and cholesterol have r = 0.02, with p < 0.0001. Which reading is right?",
        [
            wrong(
                "The relation is strong, because p is so small",
                "p depends on n as well as on r. Picture a cloud with r = 0.02.",
            ),
            right(
                "The relation is very weak, but it is hardly due to chance",
                "With so many people even a trace of a relation can be told from none. p weighs the evidence; r gives the strength.",
            ),
            wrong(
                "The relation may well be chance, as r is so small",
                "How much does r vary by chance in 100,000 people? Put the numbers into T.",
            ),
            wrong(
                "The probability that ρ = 0 is below 0.0001",
                "p is computed by assuming that ρ = 0. It is a probability of data, not of the hypothesis.",
            ),
        ],
    ),
    Number(
        "03.4",
        np.tanh(np.arctanh(0.4) + 1.96 / 24**0.5),
        [
            Slip(
                np.arctanh(0.4) + 1.96 / 24**0.5,
                "That limit is still on the z scale. Turn it back with tanh.",
            ),
            Slip(np.tanh(np.arctanh(0.4) - 1.96 / 24**0.5), "That is the lower limit."),
            Slip(
                0.4 + 1.96 / 24**0.5,
                "You added to r itself. The standard error belongs to z, so go to that scale first.",
            ),
        ],
        tolerance=0.005,
        prompt="Back to the 27 patients with $r = 0.4$. What is the *upper* limit of the 95% interval?",
        hints=[
            "Three steps: go to z with artanh (tanh⁻¹ on a calculator), add 1.96 standard errors, and come back with tanh.",
            "The standard error is 1 / √(27 − 3).",
            "Without a tanh key: z = ½ ln((1 + r) / (1 − r)), and the way back is (exp(2z) − 1) / (exp(2z) + 1).",
        ],
        code="z = np.arctanh(0.4)\nnp.tanh(z + 1.96 / np.sqrt(27 - 3))",
        why="First, z = artanh 0.4 = 0.424. Its standard error is 1 / √24 = 0.204, so the upper limit for z is 0.424 + 1.96 × 0.204 = 0.824. Back again, tanh 0.824 = 0.677. The lower limit is only just above 0, as the test led us to expect. The data fit a negligible correlation as well as a substantial one.",
    ),
    Choice(
        "03.5",
        "For height and weight, the 95% interval is 0.46 to 0.64. What is the 95% about?",
        [
            right(
                "How often such an interval catches ρ",
                "Of many studies, about 95% produce an interval that holds ρ. We cannot know whether ours is one of them.",
            ),
            wrong(
                "How many men lie in this range",
                "A man has no correlation of his own. The interval is about one number for the whole population.",
            ),
            wrong(
                "How often a new study's r will fall in this range",
                "A new r varies around ρ, not around our r, and our r may itself be off.",
            ),
        ],
    ),
    Choice(
        "03.6",
        "In 30 men, height and weight are closely correlated. Then one height of 172 cm is typed in inches, as 68. What happens to Pearson's r?",
        [
            wrong(
                "Almost nothing, since 29 of the 30 are right",
                "The men do not get equal votes. How large is this one's squared deviation?",
            ),
            wrong(
                "It rises, since the heights now vary more",
                "The spread of height is in the denominator of r.",
            ),
            right(
                "It falls by a large part of its value",
                "His squared deviation swamps all the others in the denominator.",
            ),
        ],
    ),
    Number(
        "03.7",
        correlate("bmi", "bodyfat", everyone, method="spearman").r,
        [
            Slip(
                correlate("bmi", "bodyfat", everyone).r,
                'That is Pearson\'s r. Add `method="spearman"`.',
            ),
            Slip(
                correlate("height", "weight", everyone, method="spearman").r,
                "That is still height with weight. Change the column names.",
            ),
        ],
        prompt="In the table `everyone`, what is Spearman's correlation of `bmi` and `bodyfat`?",
        hints=['The columns are `"bmi"` and `"bodyfat"`, and the table is `everyone`.'],
        code='lk.correlate("bmi", "bodyfat", everyone, method="spearman").r',
        why="Try it without `method`: Pearson's r is about half as large. The mistyped height gives one man an impossible BMI, but his rank can be no higher than last.",
        without_python=_find_the_ranks,
    ),
    Choice(
        "03.8",
        "Bacteria double every hour. You count them without error at ten times. What are Pearson's r and Spearman's rₛ between time and count?",
        [
            wrong(
                "Both are exactly 1", "Do the counts 1, 2, 4, 8, 16, ... lie on a straight line?"
            ),
            wrong(
                "r is exactly 1, and rₛ is less",
                "Which of the two asks for a straight line, and which only for the right order?",
            ),
            wrong(
                "Both are less than 1",
                "Write down the ranks of the times and the ranks of the counts.",
            ),
            right(
                "rₛ is exactly 1, and r is less",
                "The order is perfect, so the ranks match. The counts themselves curve, which costs r.",
            ),
        ],
    ),
]
