"""Times native LightGBM, at its defaults on one thread, on a table that problems.ts wrote."""

import json
import sys
import time
from collections.abc import Callable

import lightgbm
import numpy as np


def seconds(action: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 20 and (sum(times) < 1 or (len(times) < 2 and sum(times) < 3)):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def main(path: str, classify: bool, train_rows: int, columns: int) -> None:
    table = np.fromfile(path).reshape(-1, columns + 1)
    x, y = np.ascontiguousarray(table[:, :-1]), table[:, -1]
    kind = lightgbm.LGBMClassifier if classify else lightgbm.LGBMRegressor
    model = kind(verbose=-1, n_jobs=1)
    fit = seconds(lambda: model.fit(x[:train_rows], y[:train_rows]))
    predict = seconds(lambda: model.predict(x[train_rows:]))
    guess, truth = model.predict(x[train_rows:]), y[train_rows:]
    score = np.mean(guess == truth) if classify else np.sqrt(np.mean((guess - truth) ** 2))
    print(json.dumps({"fit": fit, "predict": predict, "score": float(score)}))


if __name__ == "__main__":
    dense = json.loads(sys.argv[1])
    main(dense["path"], dense["classify"], dense["trainRows"], dense["columns"])
