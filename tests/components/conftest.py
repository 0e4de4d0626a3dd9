import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

TOKEN_FIELDS = ("normalized", "arabic", "language", "stem", "negated", "valence")


def through_docbin(doc):
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(spacy.blank("xx").vocab))


STORES = {
    "docbin": through_docbin,
    "bytes": lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": Doc.copy,
}


@pytest.fixture(params=STORES)
def store(request):
    """Each way in which a Doc is saved and read again."""
    return STORES[request.param]


@pytest.fixture(scope="session")
def everything(nlp, results):
    """Every attribute of a Doc, of its tokens, and of a span of each token."""

    def read(doc):
        return {
            "doc": [*results([doc])[0], doc._.sentiment_confidence, doc[:]._.intensity],
            "tokens": [[token._.get(field) for field in TOKEN_FIELDS] for token in doc],
            "spans": [
                (span._.intensity, span._.polarity, span._.sentiment_evidence)
                for span in (doc[i : i + 1] for i in range(len(doc)))
            ],
            "scopes": [span.text for span in doc.spans.get("negation", ())],
        }

    return read
