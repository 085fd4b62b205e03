"""PAN 2018's attribution baseline as a plain scikit-learn script: the peer of `seamline attribute`."""

import json
import sys
from collections import Counter
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import LinearSVC


def answer(problem: Path) -> list[str]:
    known = sorted(problem.glob("candidate*/*.txt"))
    texts = [file.read_text() for file in [*known, *sorted(problem.glob("unknown/*.txt"))]]
    uses = Counter(text[at : at + 3] for text in texts[: len(known)] for at in range(len(text) - 2))
    vocabulary = [gram for gram, count in uses.items() if count >= 5]
    counter = CountVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False, vocabulary=vocabulary)
    rates = counter.transform(texts).multiply([[1 / len(text)] for text in texts]).tocsr()
    rates = MaxAbsScaler().fit(rates[: len(known)]).transform(rates)
    model = OneVsRestClassifier(LinearSVC(C=1)).fit(rates[: len(known)], [file.parent.name for file in known])
    return list(model.predict(rates[len(known) :]))


if __name__ == "__main__":
    print(json.dumps({problem.name: answer(problem) for problem in Path(sys.argv[1]).glob("problem*")}))
