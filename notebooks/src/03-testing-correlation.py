# %% slide [markdown]
r"""
# 03 · Testing a correlation

**Six men gave r = 0.68. Could that be luck?**

In this lesson you will

- test whether a correlation is more than chance
- put a confidence interval round it
- protect it from outliers, with ranks
"""

# %% [markdown]
r"""
*About 40 minutes. Follows Zurich slides 10–13.*
"""

# %% skip
import numpy as np
from scipy import stats

import lecturekit as lk

men = lk.load("bodyfat")

# %% slide [markdown]
r"""
## The sample and the truth

The correlation in the whole population is called $\rho$ (rho). We never see it.

We see $r$, from a sample. Another sample would give another $r$.
"""

# %% step
lk.ask("03.1")

# %% slide [markdown]
r"""
## What chance alone can do
"""

# %% [markdown]
r"""
Take the six men again, and destroy their relation on purpose: deal the six weights out to them at random. Whatever $r$ comes out is pure chance.

`rng` is a source of random numbers, and `rng.permutation` shuffles. The long line reads: compute $r$ after a shuffle, 2,000 times over, and keep the results.
"""

# %% skip
x = np.array([184, 193, 172, 187, 173, 177])  # height in cm
y = np.array([79, 98, 83, 96, 81, 91])  # weight in kg
r = lk.correlate(x, y).r

rng = np.random.default_rng(1)
shuffled_r = np.array([lk.correlate(x, rng.permutation(y)).r for _ in range(2000)])
print(r)

# %%
lk.plot.histogram(shuffled_r, mark=r, label="r after shuffling")

# %% [markdown]
r"""
The line marks the real $r$, 0.68. It is on the high side, but chance gets there quite often.

How often is a shuffled $r$ at least that far from 0, on either side? `abs` drops the sign, and the mean of a list of yes-or-no answers is the share of yes.
"""

# %% skip
print((abs(shuffled_r) >= r).mean())

# %% [markdown]
r"""
About one time in seven. This share is a **p-value**: how often chance alone would give a result at least as extreme as ours. Six men are too few to rule luck out.
"""

# %% slide [markdown]
r"""
## The t test

The **null hypothesis** is $\rho = 0$. The scientific hypothesis is $\rho \ne 0$.

$$T = r\,\sqrt{\frac{n-2}{1-r^2}}$$
"""

# %% step [markdown]
r"""
If $\rho = 0$, then $T$ follows a t distribution with $n - 2$ degrees of freedom, provided that

- the pairs are **independent**: one pair per person
- $x$ and $y$ are **jointly normal**: an oval cloud with no stragglers
"""

# %% [markdown]
r"""
This formula saves us the shuffling. $T$ grows with the size of $r$ and with the size of the sample. The **degrees of freedom** are $n - 2$ because any two points lie on a line: only the others can count as evidence.

`stats.t.sf` gives the area of the t distribution beyond $T$. We double it, to count both sides.
"""

# %% slide
t = r * np.sqrt((6 - 2) / (1 - r**2))
print(t, 2 * stats.t.sf(abs(t), 6 - 2))

# %% [markdown]
r"""
$T = 1.85$ and $p = 0.14$, close to what the shuffling found. By convention a result is called **significant** when $p$ is below 0.05. This one is not, which does not show that $\rho$ is 0. It shows that six men cannot settle the matter.
"""

# %% step [markdown]
r"""
**Question 03.2.** In 27 patients, salt intake and blood pressure have $r = 0.4$. What is $T$?
"""

# %%
t_salt = ...
lk.check("03.2", t_salt)

# %% slide [markdown]
r"""
## The 241 men
"""

# %%
lk.correlate("height", "weight", men)

# %% [markdown]
r"""
Here $r$ is smaller than in the six men, but $T$ is 10.31. How large would $T$ have to be for $p = 0.05$? That is the value with 97.5% of the distribution below it.
"""

# %% step
print(stats.t.ppf(0.975, 241 - 2))

# %% [markdown]
r"""
Only 1.97. We are far beyond that, and $p < 0.0001$. Chance is no credible explanation.

Notice what made the difference: not a stronger relation, but more men.
"""

# %% slide
lk.ask("03.3")

# %% slide [markdown]
r"""
## How far might r be from ρ?
"""

# %% [markdown]
r"""
The test says only that $\rho$ is not 0. We would rather know what it *is*, give or take. So let us invent a population in which we know $\rho$, and study it thousands of times.

Look at the left panel for now.

1. Raise $n$ from 10 to 241. What happens to the spread of $r$?
2. Go back to $n = 10$ and raise $\rho$ to 0.8. What happens to the shape?
3. Leave it there, and switch to *Fisher's z*.
"""

# %%
lk.explore.sampling_r()

# %% [markdown]
r"""
Larger samples land closer to the truth. But near the end of the scale the histogram turns lopsided: $r$ can fall far below 0.8, and cannot rise above 1. An interval of the form "$r$ plus or minus something" would be wrong.

Fisher's remedy is to stretch the scale so that it has no ends. On his scale the histogram is close to a normal curve, whose width depends almost only on $n$.
"""

# %% slide [markdown]
r"""
## Fisher's interval

**1.** Go to Fisher's scale. (This $z$ is not the z-score of lesson 02.)

$$z = \operatorname{artanh} r = \tfrac12 \ln\frac{1+r}{1-r}$$
"""

# %% step [markdown]
r"""
**2.** There, go 1.96 standard errors to each side: $z \pm 1.96 / \sqrt{n-3}$.
"""

# %% step [markdown]
r"""
**3.** Bring both limits back with $\tanh$, which undoes step 1.
"""

# %% [markdown]
r"""
A **standard error** is the standard deviation of an estimate from study to study, here $1/\sqrt{n-3}$. A normal curve has 95% of its area within 1.96 of them.
"""

# %% slide
z = np.arctanh(lk.correlate("height", "weight", men).r)
reach = 1.96 / np.sqrt(241 - 3)
print(np.tanh(z - reach), np.tanh(z + reach))

# %% [markdown]
r"""
The 95% **confidence interval** for $\rho$ runs from 0.46 to 0.64, as in the table above. Even 241 men fix a correlation only to about one decimal.
"""

# %% step [markdown]
r"""
**Question 03.4.** Back to the 27 patients with $r = 0.4$. What is the *upper* limit of the 95% interval?
"""

# %%
upper_limit = ...
lk.check("03.4", upper_limit)

# %% [markdown]
r"""
Now go back to the explorer's right panel, and press *New sample* a few times. The truth stands still. It is the intervals that jump about, and roughly one in twenty misses.
"""

# %% slide
lk.ask("03.5")

# %% slide [markdown]
r"""
## One wrong number
"""

# %% [markdown]
r"""
All of this assumed a cloud with no stragglers. Real data have typing errors. **Before you move anything,** predict.
"""

# %%
lk.ask("03.6")

# %% slide
lk.explore.outlier()

# %% [markdown]
r"""
Drag the ringed man to the far left, to 68. One slip is enough to flatten the line and to take away much of $r$. Lift him to the top left corner, and $r$ turns negative.

Now watch the right panel while you drag. It shows the same men by their **ranks**: 1 for the shortest, 30 for the tallest. Once he is the shortest, he can get no shorter.
"""

# %% slide [markdown]
r"""
## It happened in this study
"""

# %% [markdown]
r"""
Here are all 252 men, including the 11 whom we have left out so far.
"""

# %%
everyone = lk.load("bodyfat_all")
lk.plot.scatter("height", "weight", everyone)

# %% [markdown]
r"""
One man is recorded as less than a metre tall, at over 90 kg. That must be an error. Another is far heavier than anyone else, and may well be real.
"""

# %% slide
lk.correlate("height", "weight", everyone)

# %% [markdown]
r"""
$r$ has dropped from 0.55 to 0.31. The p-value is still below 0.0001, and gives no warning.
"""

# %% slide [markdown]
r"""
## Spearman's rank correlation

1. Replace the $x$ values by their ranks, and the $y$ values by theirs.
2. Compute Pearson's $r$ of the ranks. The result is **Spearman's** $r_s$.
"""

# %%
print(stats.rankdata(x))
print(stats.rankdata(y))
print(lk.correlate(stats.rankdata(x), stats.rankdata(y)).r)

# %% [markdown]
r"""
Those are the six men. The first is fourth in height but the lightest, and $r_s = 0.60$. Equal values would share the mean of their ranks.

The Mann–Whitney test uses the same trick. Ranks need no normal distribution, though the pairs must still be independent.
"""

# %% slide
lk.correlate("height", "weight", everyone, method="spearman")

# %%
print(lk.correlate("height", "weight", men, method="spearman").r)

# %% [markdown]
r"""
With the outliers $r_s$ is 0.52, and without them 0.55. It hardly noticed.

When $r$ and $r_s$ disagree, look at the plot for an outlier or a bend. Correct a value that you can show to be wrong, but never drop one just because it spoils the result.
"""

# %% slide [markdown]
r"""
**Question 03.7.** In the table `everyone`, what is Spearman's correlation of `bmi` and `bodyfat`?
"""

# %%
r_ranks = ...
lk.check("03.7", r_ranks)

# %% slide
lk.ask("03.8")

# %% [markdown]
r"""
## The same in SciPy and R
"""

# %% skip
result = stats.pearsonr(men["height"], men["weight"])
print(np.round(result.confidence_interval(), 3))
print(stats.spearmanr(everyone["height"], everyone["weight"]).statistic.round(3))

# %% [markdown]
r"""
The same interval, and the same $r_s$. In R:

```r
cor.test(men$height, men$weight)
cor.test(everyone$height, everyone$weight, method = "spearman")
```
"""

# %% slide [markdown]
r"""
## What to remember

- A small p-value speaks against $\rho = 0$. It does not say that the relation is strong.
- Report $r$ with its interval and $n$. The 95% describes the method.
- One outlier can make or break Pearson's $r$.
- Spearman's $r_s$ uses ranks. It resists outliers, and measures any steady rise or fall.
"""

# %% [markdown]
r"""
Next: [04 · How r misleads](04-how-r-misleads.ipynb). An outlier is only one of six ways.
"""
