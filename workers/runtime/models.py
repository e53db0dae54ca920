"""The models of one process. Each loads when it is first used, so that making this imports no torch."""

from functools import cached_property
from typing import TYPE_CHECKING

from workers.runtime.catalogue import EMBEDDER, ENTAILER, checkpoint, chosen_judge, remote_endpoint
from workers.runtime.requests import Embedder, Entailer, LanguageModel

if TYPE_CHECKING:
    from workers.runtime.papers.models import PaperModels


class Models:
    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def writer(self) -> LanguageModel:
        if endpoint := remote_endpoint():
            from workers.runtime.remote import RemoteModel

            return RemoteModel(self.name, endpoint)

        from workers.runtime.local import LocalModel

        return LocalModel(checkpoint(self.name))

    @cached_property
    def judge(self) -> LanguageModel | None:
        """The remote judge of soundness, if an administrator has turned it on."""
        if chosen := chosen_judge():
            from workers.runtime.remote import RemoteModel

            return RemoteModel(*chosen)
        return None

    @cached_property
    def embedder(self) -> Embedder:
        from workers.runtime.encoders import SentenceEmbedder

        return SentenceEmbedder(checkpoint(EMBEDDER))

    @cached_property
    def entailer(self) -> Entailer:
        from workers.runtime.encoders import InferenceModel

        return InferenceModel(checkpoint(ENTAILER))

    @cached_property
    def papers(self) -> "PaperModels":
        from workers.runtime.papers.models import PaperModels

        return PaperModels()
