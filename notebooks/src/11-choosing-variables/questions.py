from dataclasses import replace

import numpy as np
import pandas as pd

from lecturekit.datasets import load
from lecturekit.exercises import Choice, Number, Slip, right, wrong
from lecturekit.stats.regression import regress
from lecturekit.stats.selection import select


def _read_the_criteria(q: Number) -> Number:
    men = load("bodyfat")
    candidates = " + ".join(men.columns.drop(["bodyfat", "bmi"]))
    best = select(f"bodyfat ~ {candidates}", men, "best", criterion="aic").steps["model"]
    fits = {k: regress(f"bodyfat ~ {' + '.join(best[k])}", men) for k in range(1, 11)}
    table = pd.DataFrame(
        {"R²": round(fit.r2, 3), "AIC": round(fit.aic, 2), "BIC": round(fit.bic, 2)}
        for fit in fits.values()
    )
    return replace(
        q,
        prompt="Here is the best model with 1 predictor, with 2, and so on up to 10. How many predictors does AIC choose?",
        shows=table.set_axis(list(fits)).rename_axis(columns="Predictors"),
        slips=[
            Slip(3, "That is the choice of BIC."),
            Slip(4, "AIC rises after 4, but read on: it falls again."),
            Slip(10, "That has the highest R², as the largest model always does."),
        ],
        hints=["Lower is better. Read the whole column."],
        code="",
    )


QUESTIONS = [
    Number(
        "11.1",
        (1 - 0.96**2) ** -0.5,
        [
            Slip(
                1 / (1 - 0.96**2),
                "That is the VIF, the factor for the variance. How do you get from a variance to a standard error?",
            ),
            Slip((1 - 0.96) ** -0.5, "The formula needs R², so square the correlation first."),
            Slip(
                1 / (1 - 0.96),
                "Square the correlation first. Then remember that the VIF is the factor for the variance.",
            ),
        ],
        prompt="Two predictors have a correlation of 0.96. By what factor does that multiply the *standard error* of each slope, compared with uncorrelated predictors?",
        hints=["Find the VIF first.", "A standard error is the square root of a variance."],
        code="np.sqrt(1 / (1 - 0.96**2))",
        why="The VIF is 12.8. To win back the lost precision, you would need about 13 times as many cases.",
    ),
    Choice(
        "11.2",
        "The correlation between x₁ and x₂ rises from 0 to 0.99. What happens to the estimates?",
        [
            wrong(
                "Both slopes are likely to come out too small",
                "Least squares is still right on average. Think of the spread.",
            ),
            wrong(
                "Each slope gets less precise, and so does their sum",
                "Add up the two slopes of the six men, before and after one man was made lighter.",
            ),
            right(
                "Each slope gets less precise, but their sum does not",
                "The data show what the two do together. They cannot show how to share it out.",
            ),
            wrong(
                "Both slopes get more precise, as the predictors agree",
                "A slope needs cases in which its predictor changes and the other does not. How many are left?",
            ),
        ],
    ),
    Choice(
        "11.3",
        "A model predicts height from the lengths of the left leg and the right leg. R² is high, but both slopes have p above 0.3. What should you do?",
        [
            wrong(
                "Drop both legs, since neither is significant",
                "Each p asks what one leg adds when the other is known. What would become of R² without both?",
            ),
            right(
                "Keep one of the two legs, or replace both by their mean",
                "Either leg makes the other dispensable, but one is needed. The F test of both together would show that.",
            ),
            wrong(
                "Report that the leg with the larger slope matters",
                "With so much overlap, would the same leg win in the next sample?",
            ),
        ],
    ),
    Number(
        "11.4",
        50 * np.log(0.9) + 2 * np.log(50),
        [
            Slip(
                50 * np.log(0.9) + 4,
                "That is the change in AIC. BIC charges ln n for each predictor.",
            ),
            Slip(50 * np.log(0.9) + np.log(50), "Two predictors were added, and each is charged."),
            Slip(50 * np.log(0.9), "That is the change in misfit. Add the charge."),
            Slip(
                50 * np.log10(0.9) + 2 * np.log10(50),
                "Use the natural logarithm, ln, and not the one to base 10.",
            ),
            Slip(
                -50 * np.log(0.9) + 2 * np.log(50),
                "The misfit should fall. Put the larger model's RSS on top of the ratio.",
            ),
        ],
        prompt="In an invented study of 50 patients, adding two predictors lowers RSS from 200 to 180. By how much does BIC change? Give the larger model's BIC minus the smaller one's.",
        hints=[
            "The misfit changes by n × ln(new RSS / old RSS).",
            "Then add ln 50 for each new predictor.",
        ],
        code="50 * np.log(180 / 200) + 2 * np.log(50)",
        why="BIC rises, so it prefers the smaller model. AIC charges only 4, and would narrowly take the larger.",
    ),
    Choice(
        "11.5",
        "BMI is added to the candidates, and the backward search drops it along the way. Can it still change the final model?",
        [
            right(
                "Yes: it can change which others are dropped",
                "While BMI is in the model, it changes every other p-value. And a predictor that is dropped never returns.",
            ),
            wrong(
                "Yes: it changes the slopes, but not who is kept",
                "The final slopes come from a fit without BMI. What does it change before it goes?",
            ),
            wrong(
                "No: a candidate that is dropped leaves no trace",
                "Each p depends on what else is in the model. What happens in the steps before BMI goes?",
            ),
            wrong(
                "No: the search always ends at the best model",
                "It looks only one step ahead, and visits a handful of the thousands of models.",
            ),
        ],
    ),
    Number(
        "11.6",
        7,
        [
            Slip(3, 'That is the choice of BIC. Ask for `criterion="aic"`.'),
            Slip(8, "Count the predictors only, without the intercept."),
            Slip(4, 'A forward search by AIC stops there. Ask for `"best"`.'),
        ],
        prompt="How many predictors does the best subset have by AIC?",
        hints=[
            "Copy the line above, and change the criterion.",
            "Count the names, or let `len(...)` count them.",
        ],
        code='len(lk.select(everything, men, "best", criterion="aic").terms)',
        why="AIC charges less than BIC, and keeps more than twice as many. But it is a close call: the best model of each size from 3 to 9 predictors is within 2 of the lowest AIC.",
        without_python=_read_the_criteria,
    ),
    Choice(
        "11.7",
        "Suppose that exactly three of the 14 candidates matter, as strongly as they seem to in our men. In new studies of 241 men, how often will the search end at exactly those three?",
        [
            wrong(
                "In practically every one",
                "Each test can miss a real effect, and each can raise a false alarm.",
            ),
            wrong(
                "In roughly 95% of the studies",
                "The 5% is the risk for one useless candidate. How many useless ones are there?",
            ),
            right(
                "In fewer than half of them",
                "It must catch all three, and refuse all eleven others, some of which are good stand-ins.",
            ),
        ],
    ),
    Choice(
        "11.8",
        "A team searches 40 blood markers in 60 patients. Three stay in the model, each with p < 0.05. What would best show that they predict the outcome?",
        [
            wrong(
                "Refitting only these three, to get clean p-values",
                "The same patients give the same p-values. The refit does not know about the other 37.",
            ),
            wrong(
                "Checking that the model's overall F test is significant",
                "That test, too, assumes that the three were named beforehand.",
            ),
            wrong(
                "Showing that a second kind of search also keeps them",
                "Both searches see the same patients, and so the same accidents.",
            ),
            right(
                "Trying the finished model, unchanged, on patients from another study",
                "Of 40 useless markers, about two would pass by luck. Only new data played no part in the choice.",
            ),
        ],
    ),
]
