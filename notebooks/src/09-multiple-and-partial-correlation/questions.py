from lecturekit.exercises import Choice, Function, Number, Slip, right, wrong


def _partial(bc: float, ab: float, ac: float) -> float:
    return float((bc - ab * ac) / ((1 - ab**2) * (1 - ac**2)) ** 0.5)


def _use_the_formula(q: Function) -> Choice:
    return Choice(
        q.id,
        "In an invented study, B and C have r = 0.72. A has r = 0.60 with B, and r = 0.80 with C. What is the partial correlation of B and C, given A?",
        [
            wrong("−0.28", "Work out the whole numerator before you divide."),
            wrong("0.24", "That is the covariance of the residuals. Divide it by their two SDs."),
            right(
                "0.50",
                "A alone would produce 0.60 × 0.80 = 0.48. The other 0.24 is divided by 0.8 × 0.6.",
            ),
            wrong("0.85", "The correlations under the root must be squared."),
        ],
    )


QUESTIONS = [
    Choice(
        "09.1",
        "Height goes with weight (r = 0.55), and weight with body fat (r = 0.60). What follows for height and body fat?",
        [
            wrong(
                "Their r is between 0.55 and 0.60",
                "A man can be heavy for two quite different reasons. Must the reasons go together?",
            ),
            wrong(
                "Their r is 0.55 × 0.60 = 0.33",
                "That holds only if height and body fat are unrelated among men of one weight. Of two equally heavy men, do you expect the taller to be as fat?",
            ),
            wrong(
                "Their r is positive, of unknown size",
                "Even the sign is open. Being tall adds weight, and so does being fat. Need tall men be fat?",
            ),
            right(
                "Their r could be 0, and it could even be negative",
                "Height and fat can each add to weight and have nothing to do with each other.",
            ),
        ],
    ),
    Number(
        "09.2",
        15 * (1 - 0.8**2) ** 0.5,
        [
            Slip(15 * 0.2**0.5, "You are given R, not R². Square it first."),
            Slip(15 * 0.36, "1 − R² is a share of the variance. For an SD, take its square root."),
            Slip(15 * 0.2, "The error does not shrink by 1 − R. Use the square root of 1 − R²."),
            Slip(15 * 0.8, "That is the SD of the fitted values. We want what is left over."),
        ],
        prompt="Systolic pressure has a standard deviation of 15 mmHg. An invented model predicts it with $R = 0.8$. What is $s_{res}$, in mmHg?",
        hints=["Find R², then the unexplained share 1 − R², then its square root."],
        code="np.sqrt(1 - 0.8**2) * 15",
        why="A multiple correlation of 0.8 sounds high, yet 60% of the standard deviation remains.",
    ),
    Choice(
        "09.3",
        "You predict body fat from abdomen in 30 men. Then you add 20 columns of random numbers as predictors. What does R² do?",
        [
            wrong(
                "It falls, since noise spoils the fit",
                "Least squares could give every new column a slope of 0. Can it do worse than before?",
            ),
            right(
                "It rises a good deal, as noise fits by chance",
                "Each column matches the residuals a little by chance, and least squares uses every such match.",
            ),
            wrong(
                "It may wobble, but stays much the same",
                "In the population, yes. But is a chance correlation in 30 men ever exactly 0?",
            ),
        ],
    ),
    Number(
        "09.4",
        1 - 0.5 * 20 / 12,
        [
            Slip(1 - 0.5 * 20 / 13, "The divisor is n − k − 1. The intercept counts too."),
            Slip(1 - 0.5 * 21 / 12, "The numerator is n − 1, not n."),
            Slip(0.5 * 20 / 12, "That is the unexplained share. One step is left."),
            Slip(1 - 0.5 * 12 / 20, "The fraction is upside down. Adjusting cannot raise R²."),
        ],
        prompt="An invented study of 21 patients uses 8 predictors, and reports $R^2 = 0.50$. What is $R^2_{adj}$?",
        hints=["Here n = 21 and k = 8. Multiply 1 − R² by (n − 1) / (n − k − 1) first."],
        code="1 - (1 - 0.5) * (21 - 1) / (21 - 8 - 1)",
        why="Eight columns of pure noise would give R² = 8/20 = 0.40 on average. Beside that, 0.50 is not much.",
    ),
    Choice(
        "09.5",
        "A colleague adds five predictors to your model. R² goes from 0.60 to 0.62, and adjusted R² from 0.58 to 0.55. What do you tell her?",
        [
            right(
                "Her five add less than noise typically would",
                "Adjusted R² falls when the gain is below what useless predictors bring on average. Nothing here speaks for the larger model.",
            ),
            wrong(
                "Hers is the better model, since its R² is higher",
                "Could five more predictors have made R² lower?",
            ),
            wrong(
                "She has miscalculated: the two must move together",
                "Look at the formula. What does a larger k do when R² hardly changes?",
            ),
            wrong(
                "None of her five is related to the response",
                "That goes too far. They may be related to it, and only repeat what your predictors say.",
            ),
        ],
    ),
    Function(
        "09.6",
        _partial,
        [(0.5, 0.3, 0.6), (-0.2, 0.4, -0.7), (0.1, 0.8, 0.5)],
        [
            Slip(
                lambda bc, ab, ac: (bc - ab * ac) / ((1 - ab**2) * (1 - ac**2)),
                "You divide by the two variances. Take the square root of their product.",
            ),
            Slip(
                lambda bc, ab, ac: bc - ab * ac / ((1 - ab**2) * (1 - ac**2)) ** 0.5,
                "Python divides before it subtracts. Put the numerator in brackets.",
            ),
            Slip(
                lambda bc, ab, ac: (bc - ab * ac) / ((1 - ab) * (1 - ac)) ** 0.5,
                "The correlations under the root must be squared, with `**2`.",
            ),
            Slip(
                lambda bc, ab, ac: bc - ab * ac,
                "That is the covariance of the residuals. Divide it by their two SDs.",
            ),
        ],
        prompt="Finish the function, so that it gives $r_{BC.A}$.",
        hints=["The denominator is `np.sqrt((1 - r_ab**2) * (1 - r_ac**2))`."],
        code="def my_partial(r_bc, r_ab, r_ac):\n    return (r_bc - r_ab * r_ac) / np.sqrt((1 - r_ab**2) * (1 - r_ac**2))\n\nmy_partial",
        why="Try `my_partial(0.600, 0.813, 0.865)`. Keep three decimals: with two, 0.60, 0.81 and 0.87, you get −0.36 in place of −0.35.",
        without_python=_use_the_formula,
    ),
    Choice(
        "09.7",
        "In an invented school, shoe size and reading score have r = 0.64. Each has r = 0.80 with age. What is their partial correlation, given age?",
        [
            wrong(
                "0.64: age is not one of the pair",
                "Both grow with age. How much correlation would that alone produce?",
            ),
            wrong(
                "−0.16: age more than explains their link",
                "What is subtracted is the product of the two correlations with age.",
            ),
            right(
                "0: age accounts for all of their link",
                "0.80 × 0.80 = 0.64, so the numerator is 0. If both rise with age in a straight line, then among children of one age big feet do not go with better reading.",
            ),
        ],
    ),
    Number(
        "09.8",
        -0.275 * 11.8 / 7.96,
        [
            Slip(
                -0.275 * 7.96 / 11.8, "The fraction is upside down. The predictor's SD is on top."
            ),
            Slip(-0.275 * 11.8, "That is in percentage points. Divide by the SD of the response."),
            Slip(-0.353, "That is the partial correlation, a relative with the same sign."),
        ],
        tolerance=0.01,
        prompt="At equal abdomen, body fat has a slope of −0.275 percentage points per kg of weight. The SD of weight is 11.8 kg, and that of body fat is 7.96 points. What is the standardized coefficient?",
        hints=["Multiply the slope by the SD of weight, and divide by the SD of body fat."],
        code="-0.275 * 11.8 / 7.96",
        why="At equal abdomen, a man who is one SD heavier has on average 0.41 SD less body fat. Abdomen's own standardized coefficient is above 1, which no correlation could be.",
    ),
]
