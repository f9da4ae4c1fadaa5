"""Writes the values that statistics.test.ts expects, from SciPy and NumPy.

python3 test/study/reference.py > test/study/reference.json && npx biome format --write test/study/reference.json
"""

import json

import numpy as np
import scipy
from scipy import linalg, optimize, stats

random = np.random.default_rng(1)


def correlation(count, levels, slope):
    xs = random.integers(0, levels, count)
    ys = slope * xs + random.integers(0, levels, count)
    return {
        "xs": xs.tolist(),
        "ys": ys.tolist(),
        "tau": stats.kendalltau(xs, ys, variant="b").statistic,
        "r": stats.pearsonr(xs, ys).statistic,
        "fiveNumbers": np.quantile(ys, [0, 0.25, 0.5, 0.75, 1]).tolist(),
    }


def regression(distinct_sizes, noise):
    sizes = np.repeat(distinct_sizes, 4)
    scores = np.round(np.log(sizes) / 8 + random.normal(0, noise, len(sizes)), 3)
    design = np.column_stack([np.ones(len(sizes)), sizes, np.log(sizes)])
    coefficients, _, rank, _ = linalg.lstsq(design, scores, cond=1e-10)
    fitted = design @ coefficients
    residual_variance = np.sum((scores - fitted) ** 2) / (len(sizes) - rank)
    return {
        "sizes": sizes.tolist(),
        "scores": scores.tolist(),
        "fitted": fitted[::4].tolist(),
        "adjustedR2": 1 - residual_variance / np.var(scores, ddof=1),
    }


def wilson(successes, sample):
    return [successes, sample, *stats.binomtest(successes, sample).proportion_ci(method="wilson")]


def finite_wilson(successes, sample, population):
    """SciPy has no such interval, so this inverts the score test under the hypergeometric variance."""
    share = successes / sample
    shrinkage = stats.hypergeom(population, population // 2, sample).var() / stats.binom(
        sample, population // 2 / population
    ).var()

    def excess(p):
        return abs(share - p) - stats.norm.ppf(0.975) * np.sqrt(p * (1 - p) / sample * shrinkage)

    low = 0 if successes == 0 else optimize.brentq(excess, 0, share - 1e-9, xtol=1e-15)
    high = 1 if successes == sample else optimize.brentq(excess, share + 1e-9, 1, xtol=1e-15)
    return [successes, sample, population, low, high]


FINITE = [(30, 40, 200), (0, 10, 50), (60, 60, 400), (99, 199, 200), (1, 1, 4)]

print(
    json.dumps(
        {
            "madeWith": f"SciPy {scipy.__version__}, NumPy {np.__version__}",
            "correlation": [correlation(6, 9, 1), correlation(40, 3, -1), correlation(150, 12, 0), correlation(60, 999, 2)],
            "regression": [regression([3, 10, 30, 100, 300], 0.05), regression([3, 10, 30], 1), regression([3, 10], 0.1)],
            "wilson": [wilson(0, 10), wilson(7, 10), wilson(81, 263), wilson(20, 20)],
            "finiteWilson": [finite_wilson(*case) for case in FINITE],
        }
    )
)
