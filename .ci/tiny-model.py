"""Writes a tiny Llama with random weights as a GGUF file: python tiny-model.py OUT.gguf

It talks nonsense, but llama.cpp serves it with the real grammar, chat template, limits and errors.
The seed is fixed, so the model is the same every time.
"""
import string
import sys

import gguf
import numpy as np

WIDTH, HEADS, HIDDEN = 64, 4, 128
UNKNOWN, START, END, FIRST_BYTE = range(4)

# Every byte is a token, so any text can be read and written.
VOCABULARY = [
    ("<unk>", gguf.TokenType.UNKNOWN),
    ("<s>", gguf.TokenType.CONTROL),
    ("</s>", gguf.TokenType.CONTROL),
    *((f"<0x{byte:02X}>", gguf.TokenType.BYTE) for byte in range(256)),
    ("\u2581", gguf.TokenType.NORMAL),
]

# How much the model likes each character. It prefers closing a value to opening one, so that a reply ends soon.
LEANINGS = {string.ascii_lowercase + string.digits: 0, '"}]': 0.15, ",:{[-": -0.2}
LEANING_TO_END, LEANING_TO_OTHERS = 0.15, -2

# llama.cpp has no grammar for the format "email", so the model must know an address. It writes this one after a quote.
ADDRESS, CERTAINTY = "A@B.CD", 6

random = np.random.default_rng(1)


def token_of(character: str) -> int:
    return FIRST_BYTE + ord(character)


def weights(*shape: int) -> np.ndarray:
    return random.normal(0, 0.02, shape).astype(np.float32)


def describe(writer: gguf.GGUFWriter) -> None:
    writer.add_context_length(8192)
    writer.add_embedding_length(WIDTH)
    writer.add_block_count(1)
    writer.add_feed_forward_length(HIDDEN)
    writer.add_head_count(HEADS)
    writer.add_head_count_kv(HEADS)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_rope_dimension_count(WIDTH // HEADS)
    writer.add_tokenizer_model("llama")
    writer.add_token_list([token for token, _ in VOCABULARY])
    writer.add_token_types([kind for _, kind in VOCABULARY])
    writer.add_token_scores([0.0] * len(VOCABULARY))
    writer.add_unk_token_id(UNKNOWN)
    writer.add_bos_token_id(START)
    writer.add_eos_token_id(END)
    writer.add_add_space_prefix(False)


def add_tensors(writer: gguf.GGUFWriter) -> None:
    embedding, output = weights(len(VOCABULARY), WIDTH), weights(len(VOCABULARY), WIDTH)
    # The first channel is the same for every token, so the output's first column acts as a bias.
    embedding[:, 0], output[:, 0] = 1, LEANING_TO_OTHERS
    for characters, leaning in LEANINGS.items():
        output[[token_of(character) for character in characters], 0] = leaning
    output[END, 0] = LEANING_TO_END

    # Each of the next channels stands for one character, and calls for the one that follows it.
    for channel, (character, following) in enumerate(zip(f'"{ADDRESS}', f'{ADDRESS}"'), start=1):
        embedding[token_of(character), channel], output[token_of(following), channel] = 1, CERTAINTY
    # Outside JSON, the address ends the reply.
    output[END, len(ADDRESS) + 1] = 2 * CERTAINTY

    writer.add_tensor("token_embd.weight", embedding)
    writer.add_tensor("output.weight", output)
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(WIDTH, np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output"):
        writer.add_tensor(f"blk.0.{name}.weight", weights(WIDTH, WIDTH))
    for name, shape in (("gate", (HIDDEN, WIDTH)), ("up", (HIDDEN, WIDTH)), ("down", (WIDTH, HIDDEN))):
        writer.add_tensor(f"blk.0.ffn_{name}.weight", weights(*shape))


writer = gguf.GGUFWriter(sys.argv[1], "llama")
describe(writer)
add_tensors(writer)
writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
