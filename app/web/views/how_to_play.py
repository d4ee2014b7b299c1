"""A game's `texts/<language>.md` as HTML."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from app.games import all_games
from app.texts import Reader
from app.web.http.assets import static_prefix
from app.web.http.rendering import suited, templates
from app.web.views.diagrams import diagram


class Guide(NamedTuple):
    html: Markup
    parts: list[str]  # the main headings, whose ids are `part-1`, `part-2`…


@cache
def guide(game: str, language: str) -> Guide:
    tokens = _MARKDOWN.parse((all_games()[game].folder / "texts" / f"{language}.md").read_text("utf-8"))
    parts: list[str] = []
    for number, token in enumerate(tokens):
        token.attrs.pop("style", None)  # a column's alignment, which the security policy would refuse
        if token.type == "heading_open" and token.tag == "h2":
            parts.append(tokens[number + 1].content)
            token.attrSet("id", f"part-{len(parts)}")
    env = {"t": Reader(language, game), "listing": all_games()[game]}
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env)
    return Guide(Markup(html), parts)


def _fence(renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """Each line of a `cards` block, such as `QS 7H | a caption`, is a picture.

    So is each paragraph of a `board` block.
    """
    kind, *edges = tokens[at].info.split() or [""]
    if kind == "board":
        diagrams = [diagram(env["listing"], text, edges) for text in tokens[at].content.strip().split("\n\n")]
        page = templates.get_template("games/diagrams.html")
        return page.render(diagrams=diagrams, t=env["t"], static=static_prefix())
    if kind != "cards":
        return RendererHTML.fence(renderer, tokens, at, options, env)
    lines = [line.partition("|") for line in tokens[at].content.splitlines() if line.strip()]
    pictures = [(faces.split(), caption.strip()) for faces, _, caption in lines]
    page = templates.get_template("games/pictures.html")
    return page.render(pictures=pictures, t=env["t"], static=static_prefix())


def _text(renderer: RendererHTML, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    return str(suited(tokens[at].content, env["t"]))


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("fence", _fence)
_MARKDOWN.add_render_rule("text", _text)
# A table too wide for a phone scrolls by itself, by keyboard too.
_MARKDOWN.add_render_rule("table_open", lambda *_: '<div class="wide" tabindex="0"><table>')
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>")
