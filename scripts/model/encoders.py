"""Pretrained encoders, used at build time only."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.errors import SentilexError

# Neither was trained on a set that we report on.
ENGLISH = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"


def _run(name: str, texts: list[str]) -> Array:
    try:
        import torch
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise SentilexError('Building the model needs `pip install ".[build]"`.') from error
    encoder = SentenceTransformer(name, device="cpu")
    encoder.max_seq_length = 48
    if torch.ops.mkldnn._is_mkldnn_bf16_supported():
        encoder = encoder.to(torch.bfloat16)
    return encoder.encode(texts, batch_size=256, normalize_embeddings=True).astype(np.float16)


def encode(name: str, texts: Sequence[str], cache: Path) -> Array:
    """Unit vectors for one-line texts. They take most of a build, so they are kept in `cache`."""
    path = cache / f"{name.rpartition('/')[2]}.npz"
    known: list[str] = []
    parts = []
    if path.exists():
        with np.load(path) as saved:
            known, parts = saved["texts"].tobytes().decode().split("\n"), [saved["vectors"]]
    if new := sorted(set(texts).difference(known)):
        known, parts = known + new, [np.concatenate([*parts, _run(name, new)])]
        cache.mkdir(parents=True, exist_ok=True)
        np.savez(path, texts=np.frombuffer("\n".join(known).encode(), np.uint8), vectors=parts[0])
    rows = {text: row for row, text in enumerate(known)}
    return parts[0][[rows[text] for text in texts]].astype(np.float32)
