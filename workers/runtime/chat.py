"""Turns a prompt into tokens through the model's chat template."""

from functools import lru_cache
from typing import Any

from workers.runtime.requests import Briefing, Prompt

_SLOT = "\N{OBJECT REPLACEMENT CHARACTER}"
# Some templates state today's date, which would make a seed give other questions tomorrow.
_FIXED_DATE = "{%- macro strftime_now(format) -%}01 January 2026{%- endmacro -%}"


class ChatFormat:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self._frame = lru_cache(maxsize=32)(self._build_frame)
        self.encode = lru_cache(maxsize=1024)(self._encode)

    def tokens(self, prompt: Prompt, answer: str = "") -> list[int]:
        opening, closing = self._frame(prompt.briefing)
        message = (*self.encode(prompt.prefix), *self.encode(prompt.suffix))
        return [*opening, *message, *closing, *self.encode(prompt.lead + answer)]

    def shared_lengths(self, prompt: Prompt) -> tuple[int, int]:
        """How many tokens there are to the end of the briefing, and to the end of the prefix."""
        briefing = len(self._frame(prompt.briefing)[0])
        return briefing, briefing + len(self.encode(prompt.prefix))

    def decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.backend_tokenizer.decode(tokens, skip_special_tokens=False))

    def _encode(self, text: str) -> tuple[int, ...]:
        # Course text that spells a control token, such as "<|im_end|>", stays text.
        return tuple(self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))

    def _build_frame(self, briefing: Briefing) -> list[list[int]]:
        """The tokens before and after the last message."""
        messages = [{"role": "system", "content": briefing.instructions}]
        for message, reply in briefing.examples:
            messages += [{"role": "user", "content": message}, {"role": "assistant", "content": reply}]
        text = self._tokenizer.apply_chat_template(
            [*messages, {"role": "user", "content": _SLOT}],
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
            chat_template=_FIXED_DATE + self._tokenizer.chat_template,
        )
        return [self._tokenizer.encode(part, add_special_tokens=False) for part in text.split(_SLOT)]
