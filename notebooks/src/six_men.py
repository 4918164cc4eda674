"""The six men on whom the lessons work by hand, measured to whole centimetres and kilograms."""

from lecturekit.datasets import load

_MEN = load("bodyfat").loc[[2, 12, 19, 20, 21, 22]].round()
HEIGHT, ABDOMEN, WEIGHT = (_MEN[name].to_numpy() for name in ("height", "abdomen", "weight"))
