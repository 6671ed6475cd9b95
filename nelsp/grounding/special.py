"""The gamma function's logarithm and its derivative, over arrays of positive numbers.

Not SciPy's: NLTK imports SciPy wherever it is installed, which adds a second to a cold command.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Both step up by the recurrence to where Stirling's series is good to about 1e-13.
_STEPS = 10


def log_gamma(x: Floats) -> Floats:
    product = x.copy()
    for step in range(1, _STEPS):
        product *= x + step
    y = x + _STEPS
    s = 1 / (y * y)
    series = (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / y
    result: Floats = (y - 0.5) * np.log(y) - y + np.log(2 * np.pi) / 2 + series - np.log(product)
    return result


def digamma(x: Floats) -> Floats:
    y = x + _STEPS
    s = 1 / (y * y)
    series = s * (1 / 12 - s * (1 / 120 - s * (1 / 252 - s * (1 / 240 - s / 132))))
    result: Floats = np.log(y) - 0.5 / y - series
    for step in range(_STEPS):
        result -= 1 / (x + step)
    return result
