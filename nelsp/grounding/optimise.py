"""Limited-memory BFGS, for the reranker's smooth objective.

Not SciPy's: NLTK imports SciPy wherever it is installed, which adds a second to a cold command.
"""

from collections import deque
from collections.abc import Callable

from nelsp.grounding.special import Floats

_MEMORY = 8


def minimise(
    loss: Callable[[Floats], tuple[float, Floats]],
    start: Floats,
    *,
    rounds: int = 200,
    tolerance: float = 1e-4,
) -> Floats:
    """A local minimum of `loss`, which returns its value and its gradient at a point.

    The search stops once a step gains less than `tolerance` times the value.
    """
    point = start
    value, gradient = loss(point)
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=_MEMORY)
    for _ in range(rounds):
        direction = _direction(gradient, history)
        slope = _dot(direction, gradient)
        for halvings in range(40):
            step = direction / 2**halvings
            new_value, new_gradient = loss(point + step)
            if new_value <= value + 1e-4 * slope / 2**halvings:
                break
        else:
            return point
        change = new_gradient - gradient
        if (curvature := _dot(step, change)) > 0:
            history.append((step, change, curvature))
        gain = value - new_value
        point, value, gradient = point + step, new_value, new_gradient
        if gain <= tolerance * abs(value):
            break
    return point


def _direction(gradient: Floats, history: deque[tuple[Floats, Floats, float]]) -> Floats:
    direction = -gradient
    if not history:
        return direction / max(1.0, float(abs(gradient).max()))
    shares = []
    for step, change, curvature in reversed(history):
        shares.append(_dot(step, direction) / curvature)
        direction -= shares[-1] * change
    _, change, curvature = history[-1]
    direction *= curvature / _dot(change, change)
    for (step, change, curvature), share in zip(history, reversed(shares), strict=True):
        direction += (share - _dot(change, direction) / curvature) * step
    return direction


def _dot(a: Floats, b: Floats) -> float:
    return float((a * b).sum())  # `@` would start BLAS threads, which cost more than they save
