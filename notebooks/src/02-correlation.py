# %% slide [markdown]
r"""
# 02 · Correlation

**Which follows body fat more closely: the scales or the tape measure?**

In this lesson you will

- turn the covariance into $r$, which has no units
- learn what $r$ measures, and why it is not the slope
- straighten a curved relation
"""

# %% [markdown]
r"""
*About 35 minutes. Follows Zurich slides 5–9 and Larget's notes.*
"""

# %% skip
import numpy as np

import lecturekit as lk

men = lk.load("bodyfat")

# %% slide [markdown]
r"""
## A ruler that fits every measurement
"""

# %% [markdown]
r"""
Kilograms cannot be compared with centimetres, so covariances cannot answer our question. We need a unit that every measurement has.

There is one: its own standard deviation. Here are the six men of lesson 01 again.
"""

# %%
x = np.array([184, 193, 172, 187, 173, 177])  # height in cm
y = np.array([79, 98, 83, 96, 81, 91])  # weight in kg
print(x.std(ddof=1), y.std(ddof=1))

# %% [markdown]
r"""
The standard deviations are 8.37 cm and 8.10 kg. Divide each deviation by its standard deviation, and you get a **z-score**.
"""

# %% step
zx = (x - x.mean()) / x.std(ddof=1)
zy = (y - y.mean()) / y.std(ddof=1)
print(zx.round(2))
print(zy.round(2))

# %% [markdown]
r"""
The second man is 1.43 standard deviations taller than the average, and 1.23 heavier. That would be just as true in inches and pounds: the units have cancelled.

Now do what we did for the covariance. Multiply, and average.
"""

# %% step
print((zx * zy).sum() / (6 - 1))

# %% [markdown]
r"""
This is the correlation of the six men: $r = 0.68$.
"""

# %% slide [markdown]
r"""
## The formula, three ways

**Pearson's correlation** is the average product of the z-scores:

$$r = \frac{1}{n-1}\sum_{i=1}^{n} \frac{x_i - \bar x}{s_x}\cdot\frac{y_i - \bar y}{s_y}$$
"""

# %% step [markdown]
r"""
Take $s_x$ and $s_y$ out of the sum, and the covariance is left. Write all three out, and $n - 1$ cancels:

$$r = \frac{s_{xy}}{s_x\, s_y} = \frac{\sum (x_i - \bar x)(y_i - \bar y)}{\sqrt{\sum (x_i - \bar x)^2 \, \sum (y_i - \bar y)^2}}$$
"""

# %% [markdown]
r"""
The numerator is our sum of rectangles, and gives $r$ its sign. The denominator is always positive, and takes the units away.

Check the second and third forms on the six men, whose covariance was 46. `np.sqrt` is the square root.
"""

# %% skip
dx, dy = x - x.mean(), y - y.mean()
print(46 / (x.std(ddof=1) * y.std(ddof=1)))
print((dx * dy).sum() / np.sqrt((dx**2).sum() * (dy**2).sum()))

# %% [markdown]
r"""
The same 0.68, both times.
"""

# %% slide [markdown]
r"""
**Question 02.1.** In a group of runners, age has a variance of 100 and oxygen uptake a variance of 16. Their covariance is −30. What is $r$?
"""

# %%
r_runners = ...
lk.check("02.1", r_runners)

# %% slide [markdown]
r"""
**Question 02.2.** Finish the function, so that it gives $r$ for any number of pairs.
"""


# %%
def my_r(x, y):
    zx = (x - x.mean()) / x.std(ddof=1)
    zy = (y - y.mean()) / y.std(ddof=1)
    return ...


lk.check("02.2", my_r)

# %% slide [markdown]
r"""
## What r looks like
"""

# %% [markdown]
r"""
**Before you move anything,** decide.
"""

# %%
lk.ask("02.3")

# %% slide
lk.explore.correlation()

# %% [markdown]
r"""
Slide from 0.8 to −0.8. The cloud tips the other way and is exactly as narrow. The **sign** of $r$ is the direction, and its **size** is the strength.

Now set $r$ to 0.3 and change $n$. With 10,000 points you can see the tilt. With 10, press *New sample* a few times: all these different pictures have the same $r$.
"""

# %% slide [markdown]
r"""
## Why r stays between −1 and 1

A sum of squares cannot be negative. Multiply this one out:

$$0 \le \frac{1}{n-1}\sum (z_x - z_y)^2 = \frac{\sum z_x^2}{n-1} - 2\,\frac{\sum z_x z_y}{n-1} + \frac{\sum z_y^2}{n-1}$$
"""

# %% step [markdown]
r"""
The outer terms are variances of z-scores, which are 1. The middle one holds $r$:

$$0 \le 1 - 2r + 1, \quad\text{so}\quad r \le 1$$
"""

# %% [markdown]
r"""
Check it on the six men.
"""

# %% skip
r = (zx * zy).sum() / (6 - 1)
print(((zx - zy) ** 2).sum() / (6 - 1), 2 - 2 * r)

# %% [markdown]
r"""
The two sides agree. And they show when $r$ reaches 1: only if every $z_x - z_y$ is 0, which puts all the points exactly on a rising line.

The same steps with $z_x + z_y$ give $r \ge -1$, reached only on a falling line.
"""

# %% slide [markdown]
r"""
## r measures closeness to a straight line
"""

# %%
lk.explore.gallery()

# %% [markdown]
r"""
Look at the two plots with $r = 0$. In the round cloud, $x$ tells you nothing about $y$. In the arch it tells you everything. So $r = 0$ means "no *linear* relation", and nothing more.

Then look at the two lines. One is steep and the other gentle, yet both reach the end of the scale.
"""

# %% slide [markdown]
r"""
## r is not the slope
"""

# %%
lk.ask("02.4")

# %% slide
lk.explore.stretch()

# %% [markdown]
r"""
Multiply $y$ by 0.1, then by 2. The slope of the trend line changes twentyfold, and $r$ does not stir. Shifting the cloud changes neither.

Stretching and shifting leave every z-score as it was. Only a negative factor shows in $r$: it mirrors the cloud, and turns the sign.

The slope says *how much* $y$ changes with $x$, and is the subject of lesson 05. The correlation says *how consistently*.
"""

# %% slide [markdown]
r"""
## The 241 men
"""

# %% [markdown]
r"""
`lk.correlate` takes two column names and the table.
"""

# %%
lk.correlate("height", "weight", men)

# %% [markdown]
r"""
Height and weight have $r = 0.55$. The rest of the row is for lesson 03. To get the number alone, add `.r` after the closing bracket.

Now you can answer the question that we began with.
"""

# %% step [markdown]
r"""
**Question 02.5.** Correlate `bodyfat` with `weight`, `bmi`, `abdomen` and `wrist` in turn. What is the highest $r$?
"""

# %%
highest_r = ...
lk.check("02.5", highest_r)

# %% slide [markdown]
r"""
## When the relation bends
"""

# %%
lk.ask("02.6")

# %% [markdown]
r"""
An arch is beyond the reach of $r$. But a curve that only falls, or only rises, can often be straightened.

Glycosaminoglycans (GAG) are sugar chains whose level in urine is used to screen children for some inherited diseases. To call a level high, a doctor must know what is usual at that age.

*The Zurich lecture makes this point with serum ferritin and bone-marrow iron. Those data are not available, so the data and numbers here are different.*
"""

# %% slide
urine = lk.load("gag_urine")
lk.plot.scatter("age", "gag", urine, line=True)

# %% [markdown]
r"""
GAG drops fast in the first years, then levels off. The straight line runs too low at both ends and too high in the middle.
"""

# %% skip
print(lk.correlate("age", "gag", urine).r)

# %% [markdown]
r"""
An $r$ of −0.71 sounds respectable, and gives no sign that a line is the wrong shape. Only the plot shows that.
"""

# %% slide [markdown]
r"""
## The ladder of powers
"""

# %% [markdown]
r"""
A square root pulls large values in more than small ones. A logarithm does so more strongly, and a reciprocal more strongly still. Together they form a ladder.

Step down from power 1. Where is the cloud straightest, and where have you gone too far?
"""

# %%
lk.explore.power_ladder()

# %% [markdown]
r"""
Around the logarithm, the cloud is nearly straight and about equally wide all along. Further down, the smallest values start to stray. (The minus sign in −1/GAG keeps the children in the same order.)

Concentrations are often skewed, with a long tail of high values. The transformation that makes them look more like a normal distribution often straightens their relations too, so try the logarithm first.
"""

# %% slide
print(lk.correlate(urine["age"], np.log(urine["gag"])).r)

# %% [markdown]
r"""
With the natural logarithm, `np.log`, $r$ strengthens from −0.71 to −0.85. Unlike a change of units, a logarithm bends the scale, and that does change $r$.
"""

# %% step [markdown]
r"""
**Question 02.7.** Laboratories often prefer the logarithm to base 10, `np.log10`. What is $r$ between age and that? Guess before you compute.
"""

# %%
r_log10 = ...
lk.check("02.7", r_log10)

# %% [markdown]
r"""
One last question, about a claim that you will meet in medical papers.
"""

# %% slide
lk.ask("02.8")

# %% [markdown]
r"""
## The same in SciPy and R

SciPy is Python's general library for science. Its `stats` part has Pearson's $r$.
"""

# %% skip
from scipy import stats

print(stats.pearsonr(men["height"], men["weight"]).statistic.round(3))

# %% [markdown]
r"""
It agrees with `lk.correlate`. In R:

```r
cor(men$height, men$weight)
```
"""

# %% slide [markdown]
r"""
## What to remember

- $r$ is the covariance of the z-scores. It has no units, and lies between −1 and 1.
- Its sign is the direction. Its size is the closeness to a straight line.
- $r$ is not the slope: stretching or shifting a scale leaves it alone.
- $r$ does not show a bend. Plot first, and try a logarithm.
"""

# %% [markdown]
r"""
Next: [03 · Testing a correlation](03-testing-correlation.ipynb). Could an $r$ of 0.68 in six men be luck?
"""
