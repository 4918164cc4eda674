# %% slide [markdown]
r"""
# 15 · Logistic regression

**Are mothers who smoke more likely to have a light baby?**

In this lesson you will

- tell an odds ratio from a risk ratio
- fit a curve to a yes-or-no response, by likelihood
- adjust an odds ratio for other predictors
"""

# %% [markdown]
r"""
*About 65 minutes, in three parts with places to stop between them, and 15 more for the ♣ sections, which a first reading can skip. The Tongji slides name this topic in their outline. The examples here are our own choice.*
"""

# %% skip
import numpy as np
import pandas as pd

import lecturekit as lk

births = lk.load("low_birth_weight")

# %% slide [markdown] headline="Smokers had 1.61 times the risk of a light baby"
r"""
## Four counts
"""

# %% [markdown]
r"""
Here are 189 births at an American hospital, from Hosmer and Lemeshow's textbook. The column `low` is 1 if the baby weighed under 2,500 g, and 0 if not. We call such a baby light, and the outcome coded 1 the **event**. A response with only two values is a *binary*, or *dichotomous*, outcome.

`pd.crosstab`, from the table library pandas, counts each combination of two columns.
"""

# %% tags=["output-only"] caption="A **2×2 table** of 189 births. A light baby, under 2,500 g, is the **event**."
mother = births["smoker"].map({0: "Non-smoker", 1: "Smoker"})
baby = births["low"].map({0: "Not light", 1: "Light baby"})
pd.crosstab(mother, baby).rename_axis(index=None, columns=None)

# %% [markdown]
r"""
This is a **2×2 table**. Of 74 smokers, the **exposed** group, 30 had a light baby and 44 did not. Of 115 non-smokers, 29 did and 86 did not.

The **risk** $p$ is the probability of the event (not a p-value). We estimate it by the share of a group who had it.
"""

# %% step tags=["output-only"] caption="The **risk** is the share who had the event. The **risk ratio** compares two."
p1, p0 = 30 / 74, 29 / 115
print("Risks:", round(p1, 3), "and", round(p0, 3))
print("Risk ratio:", round(p1 / p0, 2))

# %% [markdown]
r"""
The risks are 40.5% and 25.2%. Their ratio, the **risk ratio**, is 1.61: a light baby was 1.61 times as likely for a smoker. Papers also call it the *relative risk*, RR.

These risks describe the 189 births. Light babies are far more common among them than among births in general, so do not carry the risks elsewhere, nor their ratio. We do not know just how these births were chosen, so our risks are for practice. We shall see why the choice matters.
"""

# %% slide [markdown] headline="Odds compare events with non-events"
r"""
## Odds

A risk compares the events with *everyone*. The **odds** compare them with the *non-events*:

$$\text{odds} = \frac{p}{1-p} \qquad\qquad p = \frac{\text{odds}}{1 + \text{odds}}$$
"""

# %% [markdown]
r"""
Picture five mothers, of whom one has a light baby. The risk is 1 in 5, or 20%, and the odds are 1 *to* 4, or 0.25. It is the same fact, counted another way. A risk of 50% is odds of 1, and a risk of 80% is odds of 4. Risks stop at 1, but odds have no upper limit.
"""

# %% step tags=["output-only"] caption="The **odds ratio** divides the smokers' odds by the non-smokers'."
odds_smokers, odds_others = 30 / 44, 29 / 86
print("Smokers: 30 to 44 =", round(odds_smokers, 2))
print("Non-smokers: 29 to 86 =", round(odds_others, 2))
print("Odds ratio:", round(odds_smokers / odds_others, 2))

# %% [markdown]
r"""
Smokers had 0.68 light babies for each baby that was not light, and non-smokers 0.34. The **odds ratio**, OR in papers, is 2.02. A ratio of 1 would mean no difference.
"""

# %% slide [markdown] headline="What is the odds ratio for hypertension?"
r"""
{{question 15.1}}
"""

# %%
odds_ratio = ...
lk.check("15.1", odds_ratio)

# %% slide [markdown] headline="What does \"twice the odds\" mean for a risk?"
r"""
## An odds ratio is not a risk ratio
"""

# %% [markdown]
r"""
One table gave us both 1.61 and 2.02. How far apart can they get? **Before you move anything,** predict.
"""

# %%
lk.ask("15.2")

# %% slide headline="An odds ratio is not a risk ratio" frames=[{"percent": 1}, {"percent": 60}, {"ratio": 0.5}]
lk.explore.odds_and_risk()

# %% [markdown]
r"""
The explorer starts close to our table. Keep the odds ratio at 2, and drag the orange dot left, to a risk of 1%: the risk ratio is 1.98. Drag it to 60%, and only 1.25 is left. Then try an odds ratio of 0.5.

The odds ratio is always farther from 1 than the risk ratio, unless both are 1. The formula shows why.
"""

# %% slide [markdown] headline="The two agree only when the event is rare"
r"""
Call the risks $p_1$ (exposed) and $p_0$ (unexposed):

$$\text{odds ratio} = \frac{p_1/(1-p_1)}{p_0/(1-p_0)} = \frac{p_1}{p_0}\cdot\frac{1-p_0}{1-p_1}$$
"""

# %% step [markdown]
r"""
The first factor is the risk ratio. The second is near 1 if the event is **rare in both groups**.

Otherwise, "twice the odds" is not "twice as likely".
"""

# %% [markdown]
r"""
The second factor compares those who are spared. If nearly everyone is spared in both groups, it divides one number close to 1 by another, and changes almost nothing.
"""

# %% slide [markdown] headline="Collecting more cases leaves the odds ratio alone"
r"""
## Why use odds at all?

A **case-control study** recruits people by their outcome: some who had the event, called the *cases*, and some who did not, the *controls*. (Elsewhere in this course, a case is any row of a table.) Suppose that we had collected ten times as many light babies: 300 and 290, beside the same 44 and 86.
"""

# %% step tags=["output-only"] caption="With the real counts they were 1.61 and 2.02."
print("Risk ratio:", round((300 / 344) / (290 / 376), 2))
print("Odds ratio:", round((300 / 44) / (290 / 86), 2))

# %% [markdown]
r"""
The apparent risk ratio drops to 1.13, but the odds ratio is still 2.02: the factor ten cancels.

The smokers' "risk" would now be 300 out of 344. It tells us how many cases we chose to collect, and nothing about a smoker's chances.
"""

# %% slide [markdown]
r"""
## The design decides what you can report

| Who was recruited | Risks, risk ratio | Odds ratio |
| --- | --- | --- |
| people followed until the outcome (a **cohort**, or a trial) | yes | yes |
| so many cases, and so many controls | **not directly** | yes |
"""

# %% [markdown]
r"""
There is one way round. If the event is rare *in the population*, however common we made it in our sample, then the odds ratio is close to the population's risk ratio.

A survey at one moment, a *cross-sectional* study, gives the share who *have* a condition, its prevalence, and not the risk of getting it.
"""

# %% slide headline="What can this study tell us?"
lk.ask("15.9")

# %% [markdown]
r"""
> **A good place to stop.** You can tell an odds ratio from a risk ratio, and you know which a study can give. Next, odds lead us to a regression for a yes-or-no response (25 minutes).
"""

# %% slide [markdown] headline="Log odds stretch a risk over the whole line"
r"""
## The logit

A straight line runs on for ever, but a risk must stay between 0 and 1. So stretch the scale:

| Risk $p$ | 0.01 | 0.2 | 0.5 | 0.8 | 0.99 |
| --- | --- | --- | --- | --- | --- |
| Odds | 0.01 | 0.25 | 1 | 4 | 99 |
| Log odds | −4.6 | −1.39 | 0 | 1.39 | 4.6 |
"""

# %% step [markdown]
r"""
Odds remove the ceiling, and the logarithm removes the floor. The **log odds**, or **logit**, can be any number.
"""

# %% [markdown]
r"""
Follow the table from top to bottom. Risks are shut in between 0 and 1. As odds, the high ones can grow without end, but the low ones are still squeezed against 0. The logarithm opens that end too, and makes the scale even: risks of 0.2 and 0.8 now lie equally far from the middle.

In Python the last row is `np.log(p / (1 - p))`. Wherever a line goes on this scale, it stands for a possible risk.
"""

# %% slide [markdown] headline="The model is a straight line for the log odds"
r"""
## The logistic model

**Logistic regression** is a straight line for the log odds:

$$\ln\frac{p}{1-p} = a + bx$$
"""

# %% step [markdown]
r"""
Undo the logarithm with $\exp$ to get the odds. Then turn the odds into a risk:

$$p = \frac{\exp(a + bx)}{1 + \exp(a + bx)}$$
"""

# %% [markdown]
r"""
There is no $\varepsilon$ here, because chance comes in afterwards: each baby is light with probability $p$.
"""

# %% notes [markdown] headline="A straight line in log odds is an S in risk"
r"""
The two formulas are one model, and a picture shows how. Here it is with $a = 0$, and a slope that doubles the odds at each step.
"""

# %% caption="An invented model. Equal steps in the log odds are unequal steps in the risk."
lk.explore.two_scales()

# %% [markdown]
r"""
Start in the middle, at odds of 1 and a risk of 50%. One step doubles the odds to 2, which is 67%. The next gives odds of 4, or 80%, and the next 8, or 89%. Each step adds less risk than the last, since there is less room left, and so the curve flattens without ever reaching 100%.
"""

# %% slide [markdown] headline="exp(b) is the odds ratio per unit of x"
r"""
## What b means

Raise $x$ by 1, and divide the new odds by the old:

$$\frac{\exp(a + bx + b)}{\exp(a + bx)} = \exp(b)$$

So $\exp(b)$ is the **odds ratio per unit** of $x$.
"""

# %% [markdown]
r"""
Adding $b$ to a logarithm multiplies the thing itself by $\exp(b)$, as with the logged response of lesson 13.

Let $x$ be 1 for a smoker and 0 otherwise. Then $a$ is the log odds of the non-smokers, and $b$ the log of the odds ratio, so we can fit this model by hand.
"""

# %% skip
a, b = np.log(odds_others), np.log(odds_smokers / odds_others)
print("a =", round(a, 3), " b =", round(b, 3))

# %% notes [markdown] headline="The fit returns the odds ratio of our table"
r"""
So $\hat a = -1.087$ and $\hat b = 0.704$. `lk.logistic` takes a formula, as `lk.regress` does.
"""

# %% caption="The interval belongs to the odds ratio. An odds ratio of 1 would mean no difference."
lk.logistic("low ~ smoker", births)

# %% [markdown]
r"""
The same two coefficients, and the odds ratio of our table. The last two columns are headed OR because their limits belong to the **odds ratio**, not to `coef`. They run from 1.08 to 3.78, and the value to look for between them is now 1, which means no difference. The intercept compares nobody, so it has no odds ratio.

The column `z` is the coefficient divided by its standard error. It is used like $T$, but with the normal distribution, and gives a p-value of 0.028. Papers call this the *Wald test*.
"""

# %% slide [markdown] headline="The interval is made on the log scale"
r"""
## ♣ The interval by hand

As with Fisher's interval in lesson 03, go 1.96 standard errors each way on the stretched scale, then come back. In a 2×2 table, the standard error comes from the four counts.
"""

# %%
se = np.sqrt(1 / 30 + 1 / 44 + 1 / 29 + 1 / 86)
low, high = np.exp([b - 1.96 * se, b + 1.96 * se])
print("SE:", round(se, 4))
print("Interval:", round(low, 2), "to", round(high, 2))

# %% [markdown]
r"""
They match the table. The smallest counts add most to the standard error.
"""

# %% slide [markdown] headline="A good curve makes what happened probable"
r"""
## Six mothers and a curve
"""

# %% [markdown]
r"""
A measured predictor, such as the mother's weight, gives no 2×2 table. We need a way to fit the curve. Here are six invented mothers.
"""

# %% skip
x = np.array([95, 105, 120, 130, 150, 180])  # weight in pounds
y = np.array([1, 1, 0, 1, 0, 0])  # 1 = light baby

# %% [markdown]
r"""
We centre at their mean of 130 lb (59 kg), so that $a$ is the log odds at an ordinary weight. Then we make a guess, and work out the risk that it gives each mother.
"""

# %% show [markdown]
r"""
A first guess: log odds $= 0 - 0.04\,(x - 130)$.
"""

# %% skip
odds = np.exp(0 - 0.04 * (x - 130))
p = odds / (1 + odds)

# %% [markdown]
r"""
How well do these risks match what happened? Judge the curve as you would a weather forecaster, by the probability that it gave to the real outcome. That is $p$ for a mother who had a light baby, and $1 - p$ for one who did not. `np.where` picks the one or the other.
"""

# %% tags=["output-only"] caption="Six invented mothers. The chance is the risk after a 1, and 1 − risk after a 0."
chance = np.where(y == 1, p, 1 - p)
pd.DataFrame({"Weight (lb)": x, "Light": y, "Risk": p, "Chance of what happened": chance}).round(2)

# %% [markdown]
r"""
The first mother had a light baby, and the curve gave that a probability of 0.80: a good forecast. The third did not, and the curve gave *that* only 1 − 0.60 = 0.40.
"""

# %% slide [markdown] headline="The likelihood multiplies those chances"
r"""
The **likelihood** is the probability that a curve gives to everything that really happened.

$$0.80 \times 0.73 \times 0.40 \times 0.50 \times 0.69 \times 0.88$$
"""

# %% tags=["output-only"] caption="The **log-likelihood** adds their logarithms instead. Closer to 0 is better."
print("Likelihood:", chance.prod().round(4))
print("Log-likelihood:", np.log(chance).sum().round(3))

# %% [markdown]
r"""
The births are independent, so we multiply, with `.prod()`, and get 0.0715 from the unrounded chances. That looks small, but any one pattern of six outcomes is unlikely. What matters is whether another curve does better.

 With many cases the product becomes tiny, so we add logarithms instead. This **log-likelihood** is −2.638. Closer to 0 is better.
"""

# %% slide [markdown] headline="How likely are these three outcomes?"
r"""
{{question 15.3}}
"""

# %%
likelihood = ...
lk.check("15.3", likelihood)

# %% slide [markdown] headline="Is a steeper curve always better?"
r"""
## Maximum likelihood
"""

# %% [markdown]
r"""
The best curve is the one with the highest likelihood. **Before you move anything,** predict.
"""

# %%
lk.ask("15.4")

# %% notes [markdown] headline="Maximum likelihood climbs to the top of a hill"
r"""
Now climb the hill. Drag the orange point on the right to the top, which sets $b$. Then drag the curve on the left up or down, which sets $a$, and go back to $b$. Can you reach the dashed line?
"""

# %% frames=[{"a": -0.25, "b": -0.1}, {"a": -0.25, "b": -0.2}]
lk.explore.likelihood()

# %% [markdown]
r"""
$a$ slides the S-shaped curve along, and $b$ sets its direction and steepness. The sliders' best is $b = -0.1$, with $a$ at −0.25 or −0.5: a log-likelihood of about −2.21.

A steeper curve does worse, because it is too sure that the mother of 120 lb will have a light baby, and she did not. `lk.logistic` climbs the same hill, in finer steps.
"""

# %% [markdown]
r"""
> **A good place to stop.** You know what the logistic model says, and how its curve is chosen. After one optional section, we fit it to the real births and adjust for other predictors (20 minutes).
"""

# %% slide [markdown] headline="The log-likelihood has one term per mother"
r"""
## ♣ The top of the hill

One mother adds $\ln p$ if $y = 1$, and $\ln(1-p)$ if $y = 0$. So the log-likelihood is

$$\ell = \sum \big[\,y_i \ln p_i + (1 - y_i)\ln(1 - p_i)\big]$$
"""

# %% [markdown]
r"""
The $y_i$ in this sum is only a switch. When it is 1 the second part vanishes, and when it is 0 the first does.
"""

# %% step [markdown]
r"""
Collect the terms with $y_i$. They hold the log odds, $L_i = a + bx_i$. And $1 - p_i = 1/(1 + \exp L_i)$:

$$\ell = \sum \big[\,y_i L_i - \ln(1 + \exp L_i)\big]$$
"""

# %% slide [markdown] headline="At the top, the residuals balance"
r"""
The slope of $\ln(1 + \exp L)$ is $\exp L/(1 + \exp L)$, which is $p$. So one term of $\ell$ has the slope $y_i - p_i$ in $L_i$.
"""

# %% [markdown]
r"""
That makes sense with no calculus. If she had a light baby, raising her log odds helps, and the more so the further her risk is from 1. If she did not, it hurts, in proportion to her risk.
"""

# %% step [markdown]
r"""
A unit of $a$ adds 1 to $L_i$, and a unit of $b$ adds $x_i$. At the top, both slopes of $\ell$ are 0:

$$\sum (y_i - p_i) = 0 \qquad \sum x_i\,(y_i - p_i) = 0$$
"""

# %% [markdown]
r"""
Least squares met the same two conditions in lesson 05: the residuals add up to 0, and are uncorrelated with $x$. But here no formula solves them, so the computer climbs as you did.
"""

# %% slide headline="The computer finds the top for the six mothers" tags=["output-only"]
six = lk.logistic("y ~ x", {"x": x - 130, "y": y})
print("a =", round(six.coef["Intercept"], 3), " b =", round(six.coef["x"], 3))
print("Log-likelihood:", round(six.log_likelihood, 3))

# %% [markdown]
r"""
The top lies between the sliders' positions, at $\hat a = -0.356$ and $\hat b = -0.097$ per pound. Check the two conditions. For a logistic fit, `.predict` gives risks.
"""

# %% step tags=["output-only"] caption="A residual is the outcome, 0 or 1, minus the fitted risk. Both conditions hold."
e = y - six.predict({"x": x - 130})["fit"]
print("Sum of the residuals:", abs(e.sum()).round(6))
print("Sum of x times residual:", abs((x * e).sum()).round(6))

# %% [markdown]
r"""
Both sums are 0, as they should be.
"""

# %% slide [markdown] headline="Each pound multiplies the odds by 0.986"
r"""
## The 189 mothers
"""

# %% caption="The odds of a light baby, by the mother's weight in pounds."
fit = lk.logistic("low ~ mother_weight", births)
fit

# %% [markdown]
r"""
Each extra pound goes with log odds that are 0.014 lower. That multiplies the odds by 0.986, with an interval of 0.974 to 0.998. We did not centre, so the intercept is the log odds at 0 lb, which describes no one.
"""

# %% slide headline="Heavier mothers had fewer light babies" caption="Each point is one birth, at 1 if the baby was light. The curve is the fitted risk."
lk.plot.fit(fit, interval="confidence")

# %% [markdown]
r"""
Every point is at 0 or 1, and the curve estimates the share at 1. We see only part of the S. The band is narrowest near the middle of the data, and wide at both ends.

An odds ratio near 1 can look like nothing, but a pound is a small step.
"""

# %% slide [markdown] headline="What is the odds ratio for 20 pounds?"
r"""
{{question 15.5}}
"""

# %%
ratio_20 = ...
lk.check("15.5", ratio_20)

# %% slide [markdown] headline="Report risks too, if the design gives them"
r"""
Most readers understand risks better than odds.
"""

# %% [markdown]
r"""
So if your design gives risks, report some. `.predict` computes them, here at 100, 150 and 200 lb, and we label its rows.
"""

# %% tags=["output-only"] caption="The risk of a light baby in this sample, with its 95% confidence interval."
risks = fit.predict({"mother_weight": [100, 150, 200]}, "confidence")
risks.index = ["100 lb", "150 lb", "200 lb"]
risks.round(2)

# %% [markdown]
r"""
The risk is 40% at 100 lb, 25% at 150 lb and 14% at 200 lb. Each step multiplies the odds by the same factor, but the first takes 15 percentage points off the risk, and the second 11.

These risks belong to our sample, with its many light babies. A risk needs the intercept, and collecting extra cases raises the intercept while it leaves the slopes about the same. `.predict` cannot know how you recruited. In a case-control study, do not use it for risks.
"""

# %% slide [markdown] headline="What is the risk at 120 pounds?"
r"""
{{question 15.6}}
"""

# %%
risk_120 = ...
lk.check("15.6", risk_120)

# %% slide [markdown] headline="An adjusted odds ratio holds the others fixed"
r"""
## Adjusted odds ratios

More predictors enter as in lesson 08:

$$\ln\frac{p}{1-p} = a + b_1 x_1 + \dots + b_k x_k$$

Each $\exp(b_j)$ is an **adjusted** odds ratio: the others are held fixed. With one predictor alone, it is called **crude**.
"""

# %% [markdown]
r"""
In a paper this is *multivariable* logistic regression, and the predictors held fixed are its *covariates*. Its tables often set the crude, or *unadjusted*, odds ratio beside the adjusted one, aOR.
"""

# %% [markdown]
r"""
Do smokers have light babies only because they weigh less themselves? And what about hypertension? Both describe the mother before this pregnancy. Compare the mothers' mean weights first, in pounds. `.groupby` splits the table by a column.
"""

# %% skip
births.groupby("smoker")[["mother_weight"]].mean().round()

# %% skip
births.groupby("hypertension")[["mother_weight"]].mean().round()

# %% [markdown]
r"""
In both tables 1 means yes. Smokers weigh about the same as the others: 128 lb against 131. Mothers with hypertension are much heavier: 158 lb against 128.
"""

# %% slide headline="What will adjusting for weight do?"
lk.ask("15.7")

# %% notes [markdown] headline="Adjusting reveals more risk in hypertension"
r"""
Now fit all three predictors together.
"""

# %% skip
adjusted = lk.logistic("low ~ smoker + hypertension + mother_weight", births)
adjusted

# %% [markdown]
r"""
At the same weight and hypertension status, a smoker has 1.98 times the odds of a light baby. That is close to the crude 2.02, so these two do not explain the link. Each pound multiplies the odds by 0.982.

Hypertension now multiplies the odds by 6.18, far more than you found in question 15.1. These mothers are heavier, and heavier mothers have fewer light babies, so their weight had hidden part of the link. But the interval runs from 1.6 to 24, because only 12 mothers had hypertension.
"""

# %% [markdown]
r"""
Journals draw such results as a **forest plot**, with a square for each estimate and a stroke for its interval. Here is hypertension, before and after adjusting.
"""

# %% tags=["output-only"] caption="A **forest plot** of the odds ratio of hypertension for a light baby, alone and with smoking and the mother's weight held fixed."
crude = lk.logistic("low ~ hypertension", births)
lk.plot.forest({"Crude": crude, "Adjusted": adjusted}, "hypertension")

# %% [markdown]
r"""
Both intervals lie to the right of the dashed line at 1, which stands for no difference. The axis is logarithmic, so that doubling and halving the odds look equally large.
"""

# %% slide [markdown] headline="Adjusting does not prove a cause"
r"""
Three cautions:

- These mothers were observed, not assigned. Confounders that we have not measured may remain.
- A change alone does not prove confounding. An odds ratio tends to move away from 1 when you add a strong predictor, even one that is no confounder.
- Do not hold fixed a step on the way from exposure to outcome, a **mediator**. That hides part of the effect.
"""

# %% [markdown]
r"""
Is the mother's weight a confounder or a mediator? If slight women are more likely to take up smoking, it confounds. If smoking keeps women thin, and thin mothers have lighter babies, it mediates. The same doubt holds for hypertension. The table cannot tell us which.

So give the crude and the adjusted odds ratio, and say what you assumed. For smoking they are 2.02 and 1.98, and the conclusion is the same.
"""

# %% slide headline="Which sentence can you write?"
lk.ask("15.8")

# %% slide [markdown] headline="Cutting a measurement throws evidence away"
r"""
## What did the cut at 2,500 g cost?
"""

# %% [markdown]
r"""
Every baby was weighed, and we kept only "light or not", which papers call *dichotomizing*. That treats 2,490 g as the same as 1,000 g, and as quite unlike 2,510 g. The table still has the grams.
"""

# %% caption="Birth weight in grams gives p = 0.009. \"Light or not\" gave p = 0.028."
lk.regress("birth_weight ~ smoker", births)

# %% [markdown]
r"""
Smokers' babies were 284 g lighter on average, with an interval from 73 to 495 g. That is easier to picture than an odds ratio. The evidence is stronger too, $p = 0.009$ against 0.028, as it usually is when nothing is thrown away.
"""

# %% step [markdown]
r"""
If the response was measured, analyse the measurement. Add a yes-or-no analysis only for a limit that matters in the clinic and was fixed beforehand, as 2,500 g is.
"""

# %% slide [markdown] headline="Check five things before you trust a fit"
r"""
## Before you trust a fit

- The rows must be **independent**.
- The log odds must be about **straight** in each measured predictor. Try adding a square.
- Each odds ratio must be about the same in all groups. Try adding an **interaction**.
- As a rough guide, have **ten events per slope**, and as many non-events.
- If a predictor splits events from non-events perfectly, no best curve exists. This is **separation**.
"""

# %% [markdown]
r"""
Our table has 59 events, enough for about five slopes. No variable needs to be normal. Let us try two of the checks on our own model: a bend in weight, and an odds ratio for smoking that changes with weight. In a formula, `a:b` is the product alone.
"""

# %% skip
model = "low ~ smoker + hypertension + mother_weight"
bend = lk.logistic(model + " + I(mother_weight**2)", births)
crossed = lk.logistic(model + " + smoker:mother_weight", births)
print("Square of weight: p =", round(bend.p["I(mother_weight**2)"], 2))
print("Smoking times weight: p =", round(crossed.p["smoker:mother_weight"], 2))

# %% [markdown]
r"""
With $p = 0.96$ and $p = 0.34$, there is no sign of either, although so few events could reveal only a large fault.

Under separation, a steeper curve is always better, so $\hat b$ runs off to infinity. `lk.logistic` then stops and tells you.
"""

# %% [markdown]
r"""
## The same in statsmodels and R

statsmodels calls the model `logit`, and its coefficients `params`. `disp=False` keeps it from reporting on its search.
"""

# %% skip
import statsmodels.formula.api as smf

result = smf.logit("low ~ smoker + hypertension + mother_weight", births).fit(disp=False)
pd.DataFrame({"exp(b)": np.exp(result.params)}).round(3)

# %% [markdown]
r"""
The same three odds ratios, after the odds for the intercept. In R, do not forget `family`, or you get a linear regression:

```r
fit <- glm(low ~ smoker + hypertension + mother_weight,
           family = binomial, data = births)
exp(cbind(coef(fit), confint.default(fit)))
```
"""

# %% slide [markdown]
r"""
## What to remember

- Logistic regression is a straight line for the log odds, and an S-shaped curve for the risk.
- It picks the curve that makes the observed outcomes most probable.
- $\exp(b)$ is the odds ratio per unit, with the other predictors held fixed.
- An odds ratio is farther from 1 than the risk ratio. They are close if the event is rare.
- From a cohort or a trial, report risks too. A case-control study gives odds ratios, but no risks.
"""

# %% [markdown]
r"""
Next: [16 · Your own data](16-your-own-data.ipynb). A whole analysis, from your file to a written result.
"""

# %% skip tags=["notebook-only"]
lk.progress("15")
