"""Samples sentences from a language model, for kinds of prose that the corpus has too little of.

python scripts/syntax/samples.py WORK

They are written to WORK/samples.txt, in the form of the corpus. Only their syntax is of use.
"""

import random
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import torch
from corpus import LONGEST, prose, tokens_of
from network import DEVICE
from transformers import AutoModelForCausalLM, AutoTokenizer

LANGUAGE_MODEL = "openai-community/gpt2"
ROUNDS, TEXTS_IN_A_ROUND = 26, 3000
PROMPT_PIECES, SAMPLED_PIECES = 48, 112
LONG_SENTENCE = 28  # words
OPENINGS = (
    "Employee handbook\n\nThis policy applies to all staff.",
    "Terms and conditions\n\nThis agreement is between the supplier and the customer.",
    "Annual report\n\nThe company was founded in",
    "Press release\n\nThe board announced today that",
    "Product specifications\n\nThe device weighs",
    "Abstract\n\nIn this study,",
    "Rules and regulations\n\nVisitors",
    "Minutes of the meeting\n\nThe committee",
    "Biography\n\nShe was born in",
    "History\n\nIn the eighteenth century,",
    "Science textbook\n\nChapter",
    "Local news\n\nThe",
)


def prompts(lines: list[str], rng: random.Random) -> Iterator[str]:
    """A long sentence of the corpus, an opening, or a list of questions."""
    long = [line for line in lines if line.count(" ") > LONG_SENTENCE]
    questions = [line for line in lines if line.endswith("?")]
    while True:
        if (draw := rng.random()) < 0.08:
            text = "\n\n".join(rng.sample(questions, 4))
        else:
            text = rng.choice(long if draw < 0.6 else OPENINGS)
        for mark in (",", ".", "?", ")", "'s", ";", ":"):
            text = text.replace(f" {mark}", mark)
        yield text.replace("( ", "(")


def sentences_in(text: str) -> list[str]:
    """One that opens in lower case goes on from the prompt, and is left out."""
    asked = (tokens_of(line) for line in text.split("\n") if line.endswith("?") and "." not in line)
    found = [*prose(text), *(words for words in asked if 3 < len(words) <= LONGEST)]
    return [" ".join(words) + "\n" for words in found if words[0][0].isupper()]


@torch.inference_mode()
def texts(lines: list[str]) -> Iterator[str]:
    sides = {"padding_side": "left", "truncation_side": "left"}
    tokenizer = AutoTokenizer.from_pretrained(LANGUAGE_MODEL, **sides)
    tokenizer.pad_token = tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(LANGUAGE_MODEL, dtype=torch.float16).to(DEVICE)
    drawn = prompts(lines, random.Random(0))
    for done in range(ROUNDS):
        own = [next(drawn) for _ in range(TEXTS_IN_A_ROUND)]
        limits = {"padding": True, "truncation": True, "max_length": PROMPT_PIECES}
        inputs = tokenizer(own, return_tensors="pt", **limits).to(DEVICE)
        pieces = model.generate(
            **inputs,
            do_sample=True,
            top_k=50,
            max_new_tokens=SAMPLED_PIECES,
            pad_token_id=tokenizer.pad_token_id,
        )
        print(f"round {done + 1} of {ROUNDS}", flush=True)
        yield from tokenizer.batch_decode(pieces[:, -SAMPLED_PIECES:], skip_special_tokens=True)


def main(work: Path) -> None:
    torch.manual_seed(0)
    lines = (work / "corpus.txt").read_text("utf-8").splitlines()
    with (
        ProcessPoolExecutor(2, get_context("spawn")) as pool,
        (work / "samples.txt").open("w", encoding="utf-8") as output,
    ):
        for sentences in pool.map(sentences_in, texts(lines), chunksize=1000):
            output.writelines(sentences)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
