"""Runs next the test whose name means the least like those of the tests run so far.

pip install sentence-transformers, then name a model from the Hugging Face hub, or a folder:

    ordo scripts/leaderboard.lua \
      --technique "scripts/examples/name_embeddings.py sentence-transformers/all-MiniLM-L6-v2"
"""
import functools
import re
import sys

import ordo_technique
import numpy

if len(sys.argv) != 2:
    sys.exit("usage: name_embeddings.py MODEL (its name on the hub, or its folder)")
VECTORS = {}  # by sentence: a project's versions share most of their tests


@functools.cache
def model():
    from sentence_transformers import SentenceTransformer  # slow, so not until it is needed

    return SentenceTransformer(sys.argv[1])


def sentence(test):
    """org.example.CSVParserTest#testEmptyLine is "csv parser empty line"."""
    name = re.sub(r"^([a-z0-9_]+[./])+(?=[A-Z])", "", test)
    words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]
    return " ".join(word for word in words if word not in ("test", "tests"))


def farthest_first(subject):
    sentences = [sentence(test) for test in subject.tests]
    for each in sentences:
        # One at a time, since a vector's last digits depend on the batch that it is in.
        if each not in VECTORS:
            VECTORS[each] = model().encode(each, normalize_embeddings=True)
    vectors = numpy.array([VECTORS[each] for each in sentences])
    order = [numpy.random.default_rng(subject.seed).integers(len(vectors))]
    likeness = numpy.full(len(vectors), -1.0)  # to the nearest test that is in the order
    while len(order) < len(vectors):
        likeness = numpy.maximum(likeness, vectors @ vectors[order[-1]])
        likeness[order[-1]] = numpy.inf
        order.append(likeness.argmin())
    return order


ordo_technique.serve(order=farthest_first, name="name-embeddings", random=True, timeout=1800,
                     summary="diversity over sentence embeddings of the tests' names")
