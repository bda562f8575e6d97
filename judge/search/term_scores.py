"""A term's BM25F score in each text that has it, over all the shards."""

from collections.abc import Sequence
from itertools import accumulate
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from whoosh.scoring import bm25

from judge.search.analysis import Term
from judge.search.shards import Shard

ZONE_WEIGHTS = {"title": 1.8, "aliases": 1.5, "body": 1.0, "context": 0.5}
# BM25's b and k1. A long list of aliases is no reason to trust each of them less.
LENGTH_NORMALISATION = {"title": 0.75, "aliases": 0.2, "body": 0.75, "context": 0.2}
SATURATION = 1.2


class Postings(NamedTuple):
    documents: NDArray[np.intp]
    """In ascending order."""
    scores: NDArray[np.float32]


def term_scores(shards: Sequence[Shard], term: Term) -> Postings:
    """Documents are numbered through all the shards, in order."""
    *firsts, count = accumulate((len(shard.units) for shard in shards), initial=0)
    by_zone: dict[str, list[tuple[int, NDArray[np.int32]]]] = {}
    for first, shard in zip(firsts, shards, strict=True):
        for zone, rows in shard.occurrences(term):
            by_zone.setdefault(zone, []).append((first, rows))
    scores = np.zeros(count, np.float32)
    for zone, found in by_zone.items():
        rarity = log(count / (sum(rows.shape[1] for _, rows in found) + 1)) + 1
        usual_length = sum(shard.total_lengths[f"{zone}_{term.kind}"] for shard in shards) / count
        for first, (documents, counts, lengths) in found:
            in_zone = bm25(rarity, counts, lengths, usual_length, LENGTH_NORMALISATION[zone], SATURATION)
            scores[first + documents] += ZONE_WEIGHTS[zone] * in_zone
    matching = (scores > 0).nonzero()[0]
    return Postings(matching, scores[matching])
