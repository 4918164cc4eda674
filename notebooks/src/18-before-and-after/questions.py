from lecturekit.exercises import Choice, Number, Slip, right, wrong

QUESTIONS = [
    Choice(
        "18.1",
        "The 66 women with the deepest pockets improved by 0.27 mm, with p < 0.0001. What does that p-value rule out?",
        [
            wrong(
                "That they would have improved without any treatment",
                "The test compares their change with 0. Does it know what they would have done untreated?",
            ),
            wrong(
                "That the treatment could be a mere placebo",
                "A test of before against after has no second group, so it cannot tell a treatment from a placebo.",
            ),
            right(
                "That such women's mean change is 0",
                "They really did improve. The test says nothing about why.",
            ),
        ],
    ),
    Choice(
        "18.2",
        "Choose the women whose pockets were deepest at the *second* visit. What were they like at the first?",
        [
            wrong(
                "Deeper still, since extreme values improve with time",
                "Time has nothing to do with it. On which day were these women chosen for being extreme?",
            ),
            right(
                "Less deep, so that they seem to have got worse",
                "A group is most extreme on the day by which it was chosen, whether that day came first or last.",
            ),
            wrong(
                "Just as deep",
                "That would need a correlation of 1 between the visits.",
            ),
        ],
    ),
    Number(
        "18.3",
        (1 - 0.7) * (8.0 - 5.5),
        [
            Slip(
                0.7 * 2.5, "That is how far above the mean they remain. By how much do they fall?"
            ),
            Slip(5.5 + 0.7 * 2.5, "That is their second mean. The question asks for the fall."),
            Slip(
                0.3 * 8,
                "They regress towards the mean, and not towards 0. Start from their distance from 5.5.",
            ),
            Slip((1 - 0.7**2) * 2.5, "Use r itself, and not its square."),
        ],
        prompt="In an invented town, cholesterol has a mean of 5.5 mmol/l, and two readings a year apart have $r = 0.7$. A clinic enrols people whose first readings average 8.0. By how much will their mean fall if it does nothing?",
        hints=["How far above the town's mean do they start? The share r of that remains."],
        code="(1 - 0.7) * (8.0 - 5.5)",
        why="Any diet given to these people would seem to lower cholesterol by that much.",
    ),
    Number(
        "18.4",
        2.831 - 0.3817,
        [
            Slip(2.831, "That is the mean where `treated` is 0."),
            Slip(-0.3817, "That is the difference between the arms. Add it to the controls' mean."),
            Slip(2.831 + 0.3817, "Keep the sign of the slope."),
        ],
        digits=3,
        prompt="The intercept is 2.831 and the slope of `treated` is −0.3817. What is the mean depth in the treated arm, in mm?",
        hints=["In the treated arm, the predictor is 1."],
        code="2.831 - 0.3817 * 1",
        why="A line through two groups passes through both their means.",
    ),
    Number(
        "18.5",
        (141 - 144) - 0.6 * (156 - 151),
        [
            Slip(-3.0, "That compares the values after, and ignores the unequal start."),
            Slip(
                -8.0,
                "That compares the changes, as if the whole gap at the start would have lasted.",
            ),
            Slip(0.0, "The drug's arm started higher, so subtract what is left of that gap."),
        ],
        prompt="In a small invented trial, mean pressure went from 156 to 141 mmHg on the drug, and from 151 to 144 on placebo. The slope of after on before is 0.6. What is the ANCOVA estimate, drug minus placebo?",
        hints=["Take the difference after, less 0.6 times the difference before."],
        code="(141 - 144) - 0.6 * (156 - 151)",
        why="It lies between the −3 of the values after and the −8 of the changes. Of the 5 mmHg by which the arms differed at the start, 3 would have lasted anyway.",
    ),
    Choice(
        "18.6",
        "In some trial, before and after are only weakly related, with r = 0.2. Which analysis is the least precise?",
        [
            wrong(
                "The values after, as they ignore the baseline",
                "The baseline says little here, so ignoring it loses little. What does subtracting all of it add?",
            ),
            wrong(
                "ANCOVA, which may waste a coefficient",
                "One coefficient costs almost nothing. With a weak relation it fits a small slope.",
            ),
            wrong(
                "None: all three are equally precise",
                "They agree on average, but they do not scatter equally.",
            ),
            right(
                "The changes",
                "Subtracting a baseline that hardly predicts the outcome adds its noise, and removes next to none.",
            ),
        ],
    ),
    Choice(
        "18.7",
        "A paper reports that pain fell on the drug (p = 0.01) but not on placebo (p = 0.20), “so the drug works”. What should it have tested?",
        [
            right(
                "Whether the two arms differ, in one model",
                "Two p-values are not a comparison. The falls could be nearly equal, and differ mainly in their standard errors.",
            ),
            wrong(
                "Whether the fall on the drug stays significant at 0.025",
                "A stricter test of the same change still sets it against 0, and not against the placebo.",
            ),
            wrong(
                "Whether the arms differed at baseline",
                "They were randomized, so any such difference is chance. It does not tell you what the drug did.",
            ),
            wrong(
                "Nothing more",
                "Imagine falls of 10 and 8 points, with more scatter on placebo. Would that show a useful drug?",
            ),
        ],
    ),
    Choice(
        "18.8",
        "The drug's odds ratio is 0.45 in women (p = 0.006) and 0.67 in men (p = 0.46). A man is about to have the procedure. What do these data say?",
        [
            wrong(
                "The drug works in women only",
                "Look at the men's interval. Does it rule out the effect that the women had?",
            ),
            right(
                "Nothing here shows that he would gain less than a woman",
                "The men's interval holds the women's estimate. The best guide for him is the result in all patients.",
            ),
            wrong(
                "The drug helps him, but clearly less",
                "0.67 and 0.45 are estimates. Is their difference more than chance would make?",
            ),
            wrong(
                "Since the intervals overlap, the drug works equally well in both sexes",
                "With 16 events among the men, a real difference could easily be missed.",
            ),
        ],
    ),
    Number(
        "18.9",
        (-6 - -2) / (2.4**2 + 3.2**2) ** 0.5,
        [
            Slip(-4 / 5.6, "Standard errors do not add. Their squares do."),
            Slip(
                -6 / 2.4,
                "That tests the younger patients against 0. Test the difference between the groups.",
            ),
            Slip(-4 / 16, "Take the square root of the summed squares."),
        ],
        prompt="A drug changes pressure by −6 mmHg (SE 2.4) in younger patients and by −2 (SE 3.2) in older ones. The standard error of a difference between separate groups is $\\sqrt{\\mathrm{SE}_1^2 + \\mathrm{SE}_2^2}$. What is $T$ for the interaction, younger minus older?",
        hints=["Divide the difference between the two effects by its standard error."],
        code="(-6 - -2) / (2.4**2 + 3.2**2) ** 0.5",
        why="One effect is significant and three times the other, yet their difference is only one standard error from 0.",
    ),
]
