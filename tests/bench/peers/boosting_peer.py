"""Times native LightGBM or CatBoost, at its defaults on one thread, on files that peer-input.ts wrote.

python boosting_peer.py NAME INPUT_JSON
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd


def seconds(action: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 20 and (sum(times) < 1 or (len(times) < 2 and sum(times) < 3)):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def main(name: str, given: dict[str, Any]) -> None:
    classify, categories = given["classify"], given["categories"]
    train, test = (pd.read_csv(given[part]) for part in ("train", "test"))
    x = pd.concat([train, test], ignore_index=True)
    y = x.pop("y")
    y = pd.factorize(y)[0] if classify else y.to_numpy()

    # Each gets its categories in the form that it reads fastest, made before the clock starts.
    if name == "LightGBM":
        import lightgbm

        x = x.astype(dict.fromkeys(categories, "category")) if categories else x.to_numpy(float)
        kind = lightgbm.LGBMClassifier if classify else lightgbm.LGBMRegressor
        model = kind(verbose=-1, n_jobs=1)
        threads = {"num_threads": 1}
    else:
        import catboost

        x = x.fillna(dict.fromkeys(categories, "")).astype(dict.fromkeys(categories, "category"))
        kind = catboost.CatBoostClassifier if classify else catboost.CatBoostRegressor
        model = kind(verbose=0, thread_count=1, cat_features=categories, allow_writing_files=False)
        threads = {"thread_count": 1}

    cut = len(train)
    taught, asked, truth = x[:cut], x[cut:], y[cut:]
    fit = seconds(lambda: model.fit(taught, y[:cut]))
    predict = seconds(lambda: model.predict(asked, **threads))
    guess = np.ravel(model.predict(asked))
    score = np.mean(guess == truth) if classify else np.sqrt(np.mean((guess - truth) ** 2))
    print(json.dumps({"fit": fit, "predict": predict, "score": float(score)}))


if __name__ == "__main__":
    main(sys.argv[1], json.loads(sys.argv[2]))
