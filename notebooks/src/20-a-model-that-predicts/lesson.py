# %% slide [markdown]
r"""
# 20 · A model that predicts

**A risk score for diabetes fits the women it was built on. Can you trust what it tells the next woman?**

In this lesson you will

- test whether a score ranks patients well, and whether its risks come true
- see a model flatter itself, and correct that with the bootstrap
- find out what is lost when a measurement is cut into "high" and "normal"
"""

# %% [markdown]
r"""
*About 75 minutes, in three sittings. This lesson is the course's own, and goes past the lectures. It builds on [lesson 15](15-logistic-regression.ipynb).*
"""

# %% skip
import lecturekit as lk

women = lk.load("diabetes")

# %% notes [markdown] headline="Predicting and explaining are different jobs"
r"""
## Predicting is not explaining

In [lesson 17](17-what-to-adjust-for.ipynb) we asked what smoking *does* to the lungs. One slope mattered, and arrows decided what else went into the model. Today's question is of another kind. A patient sits in front of you, and you want to know how likely she is to have a disease, whatever its causes may be.
"""

# %% show [markdown]
r"""
| | To explain | To predict |
| --- | --- | --- |
| The question | What if we change this? | Who is at risk? |
| The result | One slope | A risk for each patient |
| What goes in | The confounders | What helps, and is known in time |
| The test | Are the arrows right? | Does it work on new patients? |
"""

# %% headline="Must a predictor be a cause?"
lk.ask("20.1")

# %% notes [markdown] headline="Fit to 200 women, and keep 332 for a test"
r"""
## A score for diabetes

Our data come from 532 women of the Akimel O'odham (Pima), a Native American people in Arizona, who were studied by a US national institute. We have seven facts about each, among them her blood glucose and a `pedigree` score for diabetes in her family.

The statistician Brian Ripley split the table in two. We fit a logistic regression to his first 200 women, the `old` data, and keep the other 332 out of its sight, to serve as `new` patients. Papers call these the **training set** and the **test set**, or the development and validation samples.
"""

# %% caption="Akimel O'odham (Pima) women. The model gives each a risk of diabetes."
old = women.query("sample == 'train'")
new = women.query("sample == 'test'")
seven = "diabetes ~ glucose + bmi + pedigree + age + pregnancies + diastolic + skinfold"
model = lk.logistic(seven, old)

# %% skip
model.predict(new.head(1)).round(2)

# %% [markdown]
r"""
The model gives the first new woman a risk of 0.77, or 77%, and she did have diabetes. Was it right? One woman cannot tell us, since a risk of 77% allows either outcome. A score has to be judged on many. We start with eight invented women, few enough to count.
"""

# %% notes [markdown] headline="A threshold turns a risk into a decision"
r"""
## Count the hits and the misses

To act on a risk you need a **threshold**. Say that we *flag* every woman from 45% up for a closer look, and *clear* the rest.
"""

# %% show [markdown]
r"""
| | Predicted risks (%) | Flagged: 45% or more | Cleared |
| --- | --- | --- | --- |
| 3 with diabetes | 80, 60, 30 | 2 | 1 |
| 5 without | 50, 40, 20, 10, 5 | 1 | 4 |
"""

# %% step [markdown]
r"""
**Sensitivity** is the share of the ill who are flagged: 2 of 3, or 67%.

**Specificity** is the share of the well who are cleared: 4 of 5, or 80%.
"""

# %% [markdown]
r"""
So a threshold can go wrong in two ways. The woman at 30% has diabetes and is sent home, which is a *false-negative* result. The woman at 50% is well and is alarmed for nothing, which is a *false-positive* one. Each row of the table keeps track of one of these mistakes.
"""

# %% [markdown] headline="What does a lower threshold cost?"
r"""
{{question 20.2}}
"""

# %%
specificity = ...
lk.check("20.2", specificity)

# %% headline="The ROC curve shows every threshold at once" frames=[{"threshold": 55}, {"threshold": 25}] caption="Eight invented women. Drag the threshold."
lk.explore.eight_women()

# %% [markdown]
r"""
Drag the threshold to the far right, where nobody is flagged, and bring it back one woman at a time. Watch the large dot in the other panel. When you pass a woman with diabetes it steps **up**, for a case found. When you pass a woman without, it steps **right**, for a false alarm.

Its path is the **ROC curve**. (The letters stand for receiver operating characteristic, a name left over from radar.) A perfect score would go all the way up before it went right at all. A useless one would wander along the diagonal. Now for the real women.
"""

# %% headline="Finding more cases costs more false alarms" frames=[{"threshold": 20}] caption="The 332 new women. Drag the threshold."
lk.explore.threshold_and_roc()

# %% [markdown]
r"""
At 50% the model finds 66 of the 109 women with diabetes, and clears 200 of the 223 without. Lower the threshold to 20% and it misses few, but flags many more who are well. No threshold escapes this trade.

A flagged woman has a different question: "Do I have it?" At 50%, the flagged are those 66 and 23 false alarms, so 66 of 89 do, or 74%. That is the **positive predictive value**. It depends on how common the disease is. With ten times as many well women there would be 230 false alarms, and most flags would be wrong.
"""

# %% headline="Where would you put the threshold?"
lk.ask("20.3")

# %% notes [markdown] headline="The AUC is the share of pairs that are in the right order"
r"""
## One number for the ranking

The threshold is a clinical choice, so we would like to judge the score without one. Pick one woman with diabetes and one without. Did the model give the higher risk to the right one? Among our eight there are 3 × 5 = 15 such pairs, and we can try them all.
"""

# %% show [markdown]
r"""
| With diabetes ↓, without → | 5% | 10% | 20% | 40% | 50% |
| --- | --- | --- | --- | --- | --- |
| **80%** | right | right | right | right | right |
| **60%** | right | right | right | right | right |
| **30%** | right | right | right | **wrong** | **wrong** |

$$\text{AUC} = 13 / 15 = 0.87$$

The AUC, or **c-statistic**, measures **discrimination**: how well a score sorts the ill from the well.
"""

# %% [markdown]
r"""
Now look back at the ROC curve of the eight women. Its grid has 15 boxes, one for each pair, and 13 of them lie under the curve. That is why this share is called the **AUC**, the *area under the curve*. The c of its other name stands for *concordance*.

A tie counts as half a pair. Tossing a coin gives 0.5, and a perfect ranking gives 1. Note that the AUC is not the share of *patients* who are classed rightly.
"""

# %% [markdown] headline="Count the pairs yourself"
r"""
{{question 20.4}}
"""

# %%
auc = ...
lk.check("20.4", auc)

# %% [markdown]
r"""
The new women make 109 × 223 pairs, so we let `lk.validate` do the counting.
"""

# %% skip
print("AUC in the new women:", round(lk.validate(model, new).auc, 2))

# %% [markdown]
r"""
In 87% of those pairs, the woman with diabetes has the higher risk. Many papers stop here. But [lesson 19](19-agreement.ipynb) should have made you wary of judging an instrument by one handsome number.
"""

# %% notes [markdown] headline="What would a faulty app do to the AUC?"
r"""
## Do the risks come true?

A patient is not told her rank. She is told her risk, and she may make plans by it.
"""

# %%
lk.ask("20.5")

# %% headline="Wrong risks can have the same AUC" frames=[{"odds": 4}, {"odds": 1, "boldness": 3}] caption="The 332 new women."
lk.explore.spoil_the_risks()

# %% [markdown]
r"""
The right panel asks a new question. Of the women who were told "about 20%", did about 20% have diabetes? If so, at every level of risk, the points lie on the dashed line and the model has good **calibration**.

Multiply the odds by 4. The points slide off the line, and women are frightened with risks that are far too high, yet the ROC curve does not stir. The AUC is as blind to this as $r$ was to a faulty meter.

Put that back, and spread the risks out by 3. Now the high risks are too high and the low ones too low. This model is overconfident, and we shall soon meet one like it.
"""

# %% headline="Our model's risks roughly come true" caption="Each point is a tenth of the 332 new women."
lk.plot.calibration(model, new)

# %% [markdown]
r"""
This **calibration plot** is the chief check of a risk model, as the residual plot was for a line. It sorts the women by their risk into ten groups. The points follow the diagonal, though with about 33 women in each, the intervals are wide enough to hide an error of ten points or more.
"""

# %% headline="The model does as well in new women as in its own" tags=["output-only"]
lk.validate(model, new)

# %% [markdown]
r"""
Read the right column, for the new women, from the bottom. The mean risk is within 0.01 of the share who had diabetes, which papers call *calibration in the large*.

The **calibration slope** says how steeply the points of that plot climb, measured in log odds, and is ideally 1. If women who are told 5% and 95% really have risks of 20% and 80%, the points lie flatter than the diagonal. So a slope under 1 means risks that are too extreme, and our 0.95 gives no cause for alarm.
"""

# %% [markdown]
r"""
The **Brier score** is the mean squared gap between the risk and the outcome, 0 or 1, and lower is better. For a yardstick, tell every woman the same risk of one in three. That scores 0.22, against our 0.14.
"""

# %% [markdown]
r"""
> **A good place to stop.** You can now judge a score by its discrimination and its calibration. The next 25 minutes are about *whom* to judge it on.
"""

# %% notes [markdown] headline="Do more predictors make better predictions?"
r"""
## A model flatters itself

Look at that table again. The AUC is 0.85 in the model's own women, and 0.87 in the new ones. It did no worse on strangers, so was it a waste to keep 332 women back?

Try a study of the size that a student might manage. We go back to lesson 08's men, and predict their body fat.
"""

# %%
lk.ask("20.6")

# %% headline="More predictors improve the fit, and can spoil the predictions" frames=[{"men": 120}] caption="Fitted to some of the 241 men, and tested on the rest."
lk.explore.old_and_new_patients()

# %% [markdown]
r"""
Go back to one predictor, and add the others one by one. In the model's own men $R^2$ climbs at every step, as it must. In new men it soon turns down. The model has begun to learn the accidents of its 30 men, like a student who learns last year's exam by heart. This is [lesson 11](11-choosing-variables.ipynb)'s overfitting.

(In new men, $R^2$ is 1 minus the share of their variance that is left as squared errors of prediction. A bad enough model takes it below 0.)
"""

# %% [markdown]
r"""
The score on a model's own data is its **apparent performance**, and the amount by which that is too good is its **optimism**. Now give the model 120 men, and most of the gap closes. Optimism comes from asking too much of too few patients.

The explorer averages 100 studies. Here is a single one, with ten predictors.
"""

# %% skip
men = lk.load("bodyfat")
thirty = men.sample(30, random_state=1)
ten = "bodyfat ~ abdomen + weight + wrist + age + height + neck + chest + hip + thigh + knee"
small = lk.regress(ten, thirty)

# %% skip
others = men.drop(thirty.index)
plain = lk.regress("bodyfat ~ abdomen", thirty)
print("R² in its own 30 men:", round(small.r2, 2))
print("R² in the other 211:", round(lk.validate(small, others).r2, 2))
print("Abdomen alone, in the 211:", round(lk.validate(plain, others).r2, 2))

# %% [markdown]
r"""
Its author would report 0.81, and its users would get 0.48. They would have done better with the abdomen alone. The diabetes model flatters itself too, if we fit it to only the first 40 women.
"""

# %% headline="Fitted to 40 women, the model looks better and is worse" tags=["output-only"] caption="The same seven predictors, tried on the same 332 new women."
hasty = lk.logistic(seven, old.head(40))
lk.validate(hasty, new)

# %% [markdown]
r"""
Its apparent AUC of 0.89 beats our first model's, and in new women it drops to 0.83. The calibration slope has suffered more. At 0.50, it says that the log odds are spread twice as widely as they should be.
"""

# %% skip
lk.plot.calibration(hasty, new)

# %% [markdown]
r"""
Here is the overconfident model that we promised. The two groups at the top fall well short of what they were told, and several at the low end have more diabetes than they were told.
"""

# %% [markdown]
r"""
For a risk model, what counts is the number of *events*, or of non-events if those are fewer. These 40 women include 12 with diabetes, for seven slopes, while the 200 include 68. An old rule of thumb asks for ten events for each slope. So the 40 are far too few, and even the 200 fall just short. Take the rule as a warning line, and no guarantee.

So why did our first model show no optimism? It had little to begin with, and it was lucky in its test set. We can measure both.
"""

# %% notes [markdown] headline="A resample repeats some patients, and omits others"
r"""
## The bootstrap, step by step

If you have only 30 men, you cannot spare any for a test. Yet you would like to know how far your model flatters itself. The trick is to rehearse the whole affair: let your sample play the population, and draw a new "study" from it.

Write each man's name on a card. Draw a card, note it, **put it back**, and go on until you have as many as you began with. This is a **resample**. Here is one from six cards.
"""

# %% tags=["output-only"] caption="Six cards, drawn six times, and put back each time."
import pandas as pd

cards = pd.Series(["A", "B", "C", "D", "E", "F"])
print("The sample:", *cards)
print("A resample:", *sorted(cards.sample(6, replace=True, random_state=2)))

# %% notes [markdown] headline="Refit the model to a resample, and score it twice"
r"""
Some come more than once and some are missing, so a resample differs from the sample much as the sample differs from the population. **Step 1** is to draw one from the 30 men. **Step 2** is to fit the same model to it.
"""

# %% caption="Body fat from ten predictors, in 30 men."
resample = thirty.sample(30, replace=True, random_state=1)
refit = lk.regress(ten, resample)

# %% [markdown]
r"""
**Step 3** is to score this refit twice: on the resample, which is its own data, and on the original 30, who play its population.
"""

# %%
print("R² on its resample:   ", round(refit.r2, 2))
print("R² on the original 30:", round(lk.validate(refit, thirty).r2, 2))

# %% [markdown]
r"""
The gap between the two is the refit's optimism, and this time we can see it, because we own the whole "population". One resample is a matter of luck, so **step 4** is to repeat it many times and take the mean gap. In the code, each `seed` gives another shuffle of the cards, and `append` adds that resample's gap to a list.
"""

# %% skip
gaps = []
for seed in range(100):
    refit = lk.regress(ten, thirty.sample(30, replace=True, random_state=seed))
    gaps.append(refit.r2 - lk.validate(refit, thirty).r2)
print("Smallest gap:", round(min(gaps), 2), "  Largest:", round(max(gaps), 2))
print("Mean optimism:", round(sum(gaps) / 100, 2))

# %% [markdown]
r"""
The gaps vary enormously, and our first was below their mean. **Step 5** assumes that our real model flatters itself as much as the refits did, and takes that amount off its apparent $R^2$: 0.81 − 0.34 = 0.47. The method is called the **bootstrap**, after pulling yourself up by your own bootstraps.
"""

# %% [markdown] headline="The bootstrap measures the optimism, and takes it off"
r"""
1. Draw a resample of your patients.
2. Fit the model to it.
3. Score that refit on the resample, and on the original patients.
4. Repeat many times. The mean gap is the **optimism**.
5. Corrected score = apparent score − optimism.
"""

# %% [markdown] headline="Correct an AUC"
r"""
{{question 20.7}}
"""

# %%
corrected = ...
lk.check("20.7", corrected)

# %% notes [markdown] headline="From the 30 men alone, the bootstrap sees through the fit"
r"""
Given no new data, `lk.validate` does all five steps, with 200 resamples of its own.
"""

# %% caption="In the other 211 men, R² was 0.48."
lk.validate(small)

# %% [markdown]
r"""
It corrects 0.81 to 0.47, without seeing one new man. To land so near the 0.48 of the other men is luck: with 30 patients the correction is rough, and it often falls short. But the warning is plain. Now for our first diabetes model.
"""

# %% headline="With 200 women the optimism is small" tags=["output-only"]
lk.validate(model)

# %% [markdown]
r"""
The bootstrap expects the AUC to fall by about 0.02, to 0.83. It expects a calibration slope of 0.88, which means risks that are a little too extreme. The test set gave a kinder 0.87 and 0.95, but a test set is a sample too. Resampling the new women, with the model left as it is, shows how far their AUC could vary by chance.
"""

# %% skip
aucs = pd.Series(
    lk.validate(model, new.sample(332, replace=True, random_state=seed)).auc for seed in range(400)
)
print("95% interval:", round(aucs.quantile(0.025), 2), "to", round(aucs.quantile(0.975), 2))

# %% [markdown]
r"""
Chance can move it by about 0.04 either way, which is enough to hide an optimism of 0.02. Optimism is what happens *on average*, and one split need not show it. That is a reason to prefer the bootstrap in a small study, where a split leaves too few patients both for fitting and for testing.

There is one catch. `lk.validate` repeats the fitting, but not your choices. If you tried twenty predictors and kept the best five, that search has an optimism of its own, which is left uncorrected. Choose the predictors beforehand, from what is known.
"""

# %% notes [markdown] headline="A model may not travel"
r"""
## Whom does it fit?

A test speaks only for the kind of patient who was in it. So papers tell three kinds of test apart.
"""

# %% show [markdown]
r"""
| | Tested on | It shows |
| --- | --- | --- |
| **Apparent** | the rows that it was fitted to | too good a result |
| **Internal validation** | resamples, or a part kept back | how it does in patients like these |
| **External validation** | patients from another place or time | whether it works there |

Ours has been tested on Akimel O'odham women, and on nobody else.
"""

# %% [markdown]
r"""
All that we have done is internal, because the 332 come from the same study as the 200. They are all women, all at least 21, and all from one community, and a third of them had diabetes. The model **cannot be assumed to fit** men, children, people of other ancestry or ways of life, or even Akimel O'odham women today. Where diabetes is rarer, its risks may well be too high.

Nor does our table say when diabetes was diagnosed, and glucose is itself used to diagnose it. Before using any score, ask what it predicts, how far ahead, and whether you will know its predictors in time.
"""

# %% headline="Can the model go abroad?"
lk.ask("20.8")

# %% [markdown]
r"""
> **A good place to stop.** You can now test a model honestly. The last 20 minutes are about building one: how should a measurement go in?
"""

# %% notes [markdown] headline="Is a simpler predictor just as good?"
r"""
## What a cut costs

Doctors like categories, such as high and normal, or obese and not. So many papers cut each measurement in two before they model it, which they call **dichotomizing**. To see what that does, we put the other six predictors aside, and predict from glucose alone.
"""

# %%
lk.ask("20.9")

# %% headline="Wherever you cut glucose, you lose information" frames=[{"cut": 100}, {"cut": 160}] caption="Both models use glucose alone, and are fitted to the first 200 women. Drag the cut."
lk.explore.move_the_cut()

# %% [markdown]
r"""
The step makes two strange claims. It says that a woman's risk leaps between 124 and 125 mg/dl, and that it is the same at 125 as at 195. The points show neither. Drag the cut, and try to match the 0.80 of the uncut measurement. You cannot, because every pair on the same side of the cut has become a tie.

Hunting for the best cut adds a second fault, since that is one more choice fitted to chance. A decision does need a threshold in the end. Put it on the predicted *risk*, after the model has used all that you measured.
"""

# %% notes [markdown] headline="A cut confounder is only partly held fixed"
r"""
## Let the line bend

People often cut because they doubt that the relation is straight. There is a better remedy. A **spline** is a curve made of pieces, joined smoothly at a few places called **knots**, like a bendy ruler held by pins. The usual kind in medicine is the **restricted cubic spline**, which runs straight beyond its outer knots, where data are few.

This helps in explaining too, so let us go back to that job for a moment. Lesson 17's young smokers seemed to have *better* lungs, because they were older. Does it matter in what shape we adjust for age?
"""

# %% frames=[{"shape": "Straight line"}, {"shape": "Spline"}] caption="654 children. The two groups are under 10, and 10 or over."
lk.explore.shapes_for_age()

# %% [markdown]
r"""
With age in two groups, smoking still seems to be good for the lungs, and significantly so. Among the children of 10 and over, the smokers are still the older ones, and the model cannot see that. This is **residual confounding**, in an analysis that could truthfully be called "adjusted for age".

A straight line turns the sign. The spline also lets growth slow down in the teens, and the upright lines mark its knots. To fit one, wrap the variable's name in `spline()`.
"""

# %% skip
children = lk.load("lung_function")

# %% headline="A spline has no one slope, but the other rows read as before"
curved = lk.regress("fev ~ smoker + sex + spline(age)", children, errors="sandwich")
curved

# %% [markdown]
r"""
At the same age and sex, smokers blow 0.12 litres less, with an interval that includes 0. Age has a p-value but no slope, since its slope changes along the way. With four knots it uses three coefficients, which mean little one by one, so show a spline as a picture. A second p-value compares the spline with a straight line, and papers call it the test for non-linearity.
"""

# %% headline="What does this p-value test?"
lk.ask("20.10")

# %% [markdown]
r"""
A spline does not excuse us from checking the model.
"""

# %% skip
lk.plot.diagnostics(curved)

# %% [markdown]
r"""
The residuals still fan out, which is why we kept the sandwich errors. The first panel also turns up at the right, among the oldest boys. Our model gives boys and girls curves of the same shape, though boys go on growing for longer. Let each sex have its own.
"""

# %% skip
by_sex = lk.regress("fev ~ smoker + sex * spline(age)", children, errors="sandwich")
low, high = by_sex.ci.loc["smoker"].round(2)
print("Smokers differ by", round(by_sex.coef["smoker"], 2), "litres, from", low, "to", high)

# %% [markdown]
r"""
The smokers' shortfall shrinks to 0.05 litres, and the interval runs from 0.23 less to 0.13 more. These data cannot settle how much harm smoking does. But the seeming benefit was age, which two groups had failed to hold fixed.

Back to predicting. Our diabetes model took every predictor as straight on the log odds. Would it do better if glucose, BMI and age could bend?
"""

# %% headline="Bends cost coefficients, and 200 women cannot pay for many" tags=["output-only"] caption="Splines for glucose, BMI and age. With straight lines the corrected AUC was 0.83."
bendy = lk.logistic(
    "diabetes ~ spline(glucose) + spline(bmi) + spline(age) + pedigree + pregnancies + diastolic + skinfold",
    old,
)
lk.validate(bendy)

# %% [markdown]
r"""
The apparent AUC rises, as you have learnt to expect. The corrected one hardly moves, and the calibration slope gets worse. Some of these relations may well be curved, but 68 events are too few for 13 slopes and bends. We keep the simpler model.
"""

# %% [markdown] headline="Report discrimination, calibration, and in whom you tested them"
r"""
## In your thesis

> We fitted a logistic model with seven uncut predictors to 200 Akimel O'odham women (68 with diabetes). Splines did not improve it. Corrected for optimism (200 bootstrap resamples), the c-statistic was 0.83 and the calibration slope 0.88. In 332 other women from the same study they were 0.87 (95% CI 0.82 to 0.90) and 0.95. The model has not been externally validated.
"""

# %% [markdown]
r"""
Show the calibration plot, and give every coefficient with the intercept, so that others can test your model. The checklist called TRIPOD says what else to report. And do not read those coefficients as effects: they were never chosen for that.

## The same in SciPy, statsmodels and R

The Mann–Whitney test's statistic is a count of pairs in the right order, so it gives the AUC.
"""

# %% skip
import statsmodels.formula.api as smf
from scipy import stats

risk = smf.logit(seven, old).fit(disp=False).predict(new)
ill, well = risk[new["diabetes"] == 1], risk[new["diabetes"] == 0]
print("AUC:", round(stats.mannwhitneyu(ill, well).statistic / (len(ill) * len(well)), 2))

# %% [markdown]
r"""
That is our 0.87 again. In R, the last three lines give the AUC, the calibration slope and the spline. The package `rms` has the bootstrap correction, as `validate`.

```r
fit <- glm(diabetes ~ glucose + bmi + pedigree + age + pregnancies + diastolic + skinfold,
           binomial, old)
score <- predict(fit, new)
mean(outer(score[new$diabetes == 1], score[new$diabetes == 0], ">"))
coef(glm(new$diabetes ~ score, binomial))[2]
lm(fev ~ smoker + sex + splines::ns(age, knots = c(9, 11), Boundary.knots = c(5, 15)), children)
```
"""

# %% slide [markdown]
r"""
## What to remember

- A predictor need not be a cause.
- **Discrimination** (the AUC) is about the order of the risks. **Calibration** is about whether they come true. Check both.
- The fit to a model's own data is too hopeful, above all with few patients. The **bootstrap** estimates by how much.
- Only **external validation** can show that a model works elsewhere.
- Do not cut a measurement. If the line bends, use a **spline**.
"""

# %% [markdown]
r"""
Next: [21 · Planning and reading a study](21-planning-and-reading-a-study.ipynb). Too few patients spoiled a model today, so how many does a study need?
"""

# %% skip tags=["notebook-only"]
lk.progress("20")
