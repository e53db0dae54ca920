"""A language model behind an OpenAI-compatible endpoint. Only course text and questions are ever sent."""

import re
from collections import defaultdict, deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from math import exp
from string import ascii_uppercase
from typing import Any

import openai
from openai.types.chat import ChatCompletion, ChatCompletionMessageParam
from openai.types.chat.chat_completion import ChoiceLogprobs

from questions.core.errors import UserError
from workers.runtime.catalogue import Endpoint
from workers.runtime.requests import Choice, Prompt, Reply, Request
from workers.runtime.streaming import Answer, StreamingModel, Ticket

TIMEOUT_SECONDS = 60
RETRIES = 5
# What an answer that was not picked gets, when the endpoint gives no probabilities.
UNPICKED = 0.002
# An endpoint cannot be made to start with the lead, so it spends tokens on repeating it.
LEAD_ALLOWANCE = 16
# Parameters that some endpoints refuse, and that we can do without.
OPTIONAL = ("logprobs", "temperature", "seed", "max_tokens", "chat_template_kwargs")
PICK_TOKENS = 6
_MARKS = " \n*()."
_PICK = re.compile(r"\W*(?i:(?:the )?(?:\w+ )?(?:answer|reply)(?: is)?\W+)?([A-Z])(?! [a-z])\b")


def _chances_at(letter: str, logprobs: ChoiceLogprobs | None) -> dict[str, float]:
    """What else the model might have written where it wrote this letter. “A” and “ A” count as one."""
    written = (logprobs and logprobs.content) or []
    chances: dict[str, float] = defaultdict(float)
    for rival in next((each.top_logprobs for each in written if each.token.strip(_MARKS) == letter), []):
        chances[rival.token.strip(_MARKS)] += exp(rival.logprob)
    return chances


def answered_chat(choice: Choice, right: int) -> list[ChatCompletionMessageParam]:
    """For fine-tuning: the messages that ask this choice, and the reply that picks the right answer."""
    return [
        *_messages(choice.prompt, _wish_to_pick(choice)),
        {"role": "assistant", "content": ascii_uppercase[right]},
    ]


def _messages(prompt: Prompt, wish: str) -> list[ChatCompletionMessageParam]:
    messages: list[ChatCompletionMessageParam] = [{"role": "system", "content": prompt.briefing.instructions}]
    for message, reply in prompt.briefing.examples:
        messages += [{"role": "user", "content": message}, {"role": "assistant", "content": reply}]
    return [*messages, {"role": "user", "content": f"{prompt.prefix}{prompt.suffix}\n\n{wish}"}]


def _wish_to_pick(choice: Choice) -> str:
    listed = zip(ascii_uppercase, choice.answers, strict=False)
    endings = "\n".join(
        f"{letter}) {' '.join((choice.prompt.lead + text).split())}" for letter, text in listed
    )
    return f"Which of these replies is best?\n{endings}\nReply with its letter alone."


def _unusable(completion: ChatCompletion, endpoint: Endpoint) -> str:
    if not getattr(completion, "choices", None):
        return f"did not answer as a chat endpoint does; an administrator should check {endpoint.url_setting}"
    message = completion.choices[0].message
    text = (message.content or "").lstrip()
    thoughts = any(getattr(message, name, None) for name in ("reasoning", "reasoning_content"))
    if text.startswith("<think>") or (thoughts and not text):
        advice = f"an administrator should turn that off, or change {endpoint.model_setting}"
        return f"spends its reply on thinking; {advice}"
    return ""


class RemoteModel(StreamingModel):
    commit = fingerprint = ""

    def __init__(self, name: str, endpoint: Endpoint) -> None:
        self.name = name
        self._endpoint = endpoint
        self._refused: set[str] = set()
        self._client = openai.OpenAI(
            base_url=endpoint.url,
            api_key=endpoint.key or "none",
            timeout=TIMEOUT_SECONDS,
            max_retries=RETRIES,
        )

    def serve(
        self, waiting: deque[tuple[Ticket, Request | Choice]]
    ) -> Generator[list[tuple[Ticket, Answer]], None, None]:
        pool = ThreadPoolExecutor(self._endpoint.concurrency)
        sent: dict[Future[Answer], Ticket] = {}
        try:
            while waiting or sent:
                while waiting:
                    ticket, asked = waiting.popleft()
                    sent[pool.submit(self._answer, asked)] = ticket
                done, _ = wait(sent, return_when=FIRST_COMPLETED)
                yield [(sent.pop(each), each.result()) for each in done]
        finally:
            pool.shutdown(cancel_futures=True)

    def _answer(self, asked: Request | Choice) -> Answer:
        return self._write(asked) if isinstance(asked, Request) else self._weigh(asked)

    def _write(self, request: Request) -> Reply:
        lead = request.prompt.lead
        form = "one line" if request.stop == "\n" else "plain text"
        wishes = [f"Reply in {form} that starts: {lead}" if lead else f"Reply in {form}."]
        if request.avoid:
            wishes.append(f"Use no word that starts with: {', '.join(request.avoid)}")
        tokens = request.max_tokens + LEAD_ALLOWANCE
        settings = {"temperature": request.temperature, "seed": request.seed % 2**31}
        reply = self._complete(request.prompt, "\n".join(wishes), tokens, settings).choices[0]
        written = (reply.message.content or "").strip().removeprefix(lead).lstrip()
        text, stop, _ = written.partition(request.stop)
        # A refusal has no content, and so reads as a reply that never finished.
        return Reply(text, finished=bool(text) and (bool(stop) or reply.finish_reason == "stop"))

    def _weigh(self, choice: Choice) -> tuple[float, ...]:
        letters = ascii_uppercase[: len(choice.answers)]
        reply = self._complete(
            choice.prompt, _wish_to_pick(choice), PICK_TOKENS, {"temperature": 0, "logprobs": True}
        ).choices[0]
        found = _PICK.match(reply.message.content or "")
        picked = found[1] if found else ""
        weights = {letter: 1.0 if letter == picked else UNPICKED for letter in letters}
        if picked in weights and picked in (seen := _chances_at(picked, reply.logprobs)):
            weights = {letter: seen.get(letter, min(UNPICKED, *seen.values())) for letter in letters}
        # With no letter picked, all answers are level, and no check passes on that.
        return tuple(weight / sum(weights.values()) for weight in weights.values())

    def _complete(
        self, prompt: Prompt, wish: str, max_tokens: int, settings: dict[str, Any]
    ) -> ChatCompletion:
        messages = _messages(prompt, wish)
        # Some servers know only the older name for the limit, and some models think unless told not to.
        usual = {"max_tokens": max_tokens, "chat_template_kwargs": {"enable_thinking": False}}
        sent = {name: value for name, value in (usual | settings).items() if name not in self._refused}
        if "logprobs" in sent:
            sent["top_logprobs"] = 10
        try:
            completion: ChatCompletion = self._client.chat.completions.create(
                model=self.name, messages=messages, max_completion_tokens=max_tokens, extra_body=sent
            )
        except openai.APIError as error:
            is_refusal = isinstance(error, openai.BadRequestError | openai.UnprocessableEntityError)
            if is_refusal and (
                named := {name for name in OPTIONAL if name in sent and name in error.message}
            ):
                self._refused |= named
                return self._complete(prompt, wish, max_tokens, settings)
            raise UserError(f"The model endpoint {self._endpoint.host} {self._fault(error)}.") from error
        if fault := _unusable(completion, self._endpoint):
            raise UserError(f"The model endpoint {self._endpoint.host} {fault}.")
        return completion

    def _fault(self, error: openai.APIError) -> str:
        # The endpoint's own message is left out, since some repeat the key in it.
        match error:
            case openai.AuthenticationError() | openai.PermissionDeniedError():
                return f"refused our key; an administrator should check {self._endpoint.key_setting}"
            case openai.NotFoundError():
                settings = f"{self._endpoint.model_setting} and {self._endpoint.url_setting}"
                return f"has no model {self.name}; an administrator should check {settings}"
            case openai.RateLimitError():
                return "is over its rate limit or quota; try again later"
            case openai.BadRequestError() if "context" in error.message:
                return "has too short a context; an administrator should allow it 4,096 tokens a request"
            case openai.BadRequestError() | openai.UnprocessableEntityError():
                return "refused the request; an administrator can see why in the endpoint's log"
            case openai.APIStatusError():
                return f"answered with error {error.status_code}; try again later"
        return "could not be reached; try again later"
