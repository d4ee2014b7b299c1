"""What is read or drawn in pieces comes out as it would whole."""

import asyncio
import re
from random import Random
from urllib.parse import urlencode

import pytest
from fastapi import Request
from sgfmill import sgf_grammar

from app.core.messages import Refused
from app.games.boards.sgf_trees import main_lines
from app.web.http.browsers import FormKeys
from app.web.http.upload_form import uploaded

PAGE = b'<p>1 &lt; 2</p><form class="a" method="post"><b></b></form><form method="get"><form method="post">'
TOKENS = ["(;", ")", ";", "B[aa]", "W[bb]", "AddBlack[a][b]", "C[\\]\n)]", "(;W[cc])", " "] * 4 + [
    *"(B[]?",
    "[]",
]


@pytest.mark.parametrize("size", [1, 2, 7, 30, 1000])
def test_each_form_that_posts_gets_the_key_wherever_the_page_is_cut(size):
    keys = FormKeys()
    page = b"".join(keys.added_to(PAGE[start : start + size] for start in range(0, len(PAGE), size)))
    [field] = set(re.findall(rb'<input type="hidden" name="once" value="[\w-]+">', page))
    assert (page, keys.given) == (PAGE.replace(b'"post">', b'"post">' + field), 2)


@pytest.mark.parametrize("shift", range(3))
def test_a_pasted_record_is_unescaped_wherever_it_is_cut(shift):
    text = "a" * shift + "я+& %" * 5000
    body = urlencode({"context": "no", "text": text, "once": "key"}).encode()

    async def receive():
        return {"type": "http.request", "body": body}

    scope = {"type": "http", "headers": [(b"content-type", b"application/x-www-form-urlencoded")]}
    assert asyncio.run(uploaded(Request(scope, receive))) == (None, text.encode())


def test_a_main_line_is_what_sgfmill_finds_in_the_whole_tree():
    random, sound = Random(1), 0
    for _ in range(3000):
        data = "".join(["(;GM[1]", *random.choices(TOKENS, k=random.randrange(12)), "))"]).encode()
        try:
            tree = sgf_grammar.parse_sgf_game(data)
        except ValueError:
            with pytest.raises(Refused):
                next(main_lines(data))
        else:
            sound += 1
            assert next(main_lines(data)) == [
                {
                    name: [sgf_grammar.text_value(one).decode() for one in values]
                    for name, values in node.items()
                }
                for node in sgf_grammar.main_sequence_iter(tree)
            ]
    assert 500 < sound < 2500
