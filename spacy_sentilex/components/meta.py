"""Make `nlp.analyze_pipes` name a component's attributes with their prefix."""

import re
from dataclasses import replace

from spacy.language import FactoryMeta, Language


class _PrefixedMetas(dict[str, FactoryMeta]):
    """spaCy gives a pipe its factory's meta after the factory has run, with no hook."""

    pending: tuple[str, str] | None = None  # the name and prefix of the pipe that is being added

    def __setitem__(self, name: str, meta: FactoryMeta) -> None:
        if self.pending is not None and self.pending[0] == name:
            marked = f"._.{self.pending[1]}"
            assigns, requires = (
                [re.sub(r"\._\.", lambda _: marked, attribute) for attribute in attributes]
                for attributes in (meta.assigns, meta.requires)
            )
            scores = [self.pending[1] + score for score in meta.scores]
            meta = replace(meta, assigns=assigns, requires=requires, scores=scores)
        self.pending = None
        super().__setitem__(name, meta)


def declare_prefix(nlp: Language, name: str, prefix: str) -> None:
    if prefix:
        nlp._pipe_meta = metas = _PrefixedMetas(nlp._pipe_meta)
        metas.pending = name, prefix
