"""Binds the manual's pages into one web page, with their pictures inside it: a sandbox lets a
browser see only the file that it is given.

    bind.py CMARK-GFM STYLE OUTPUT PAGE…
"""

import base64
import html
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path


def get_text(markup: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", markup))


def render(converter: str, page: Path) -> str:
    command = [converter, "--extension", "table", str(page)]
    markup = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    seen: Counter[str] = Counter()

    def name_heading(found: re.Match[str]) -> str:
        """As forges do, so that the pages' links to one another hold."""
        level, title = found.groups()
        slug = re.sub(r"[^\w -]", "", get_text(title).lower()).replace(" ", "-")
        name = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
        return f'<h{level} id="{page.stem}/{name}">{title}</h{level}>'

    def relink(found: re.Match[str]) -> str:
        other, heading = found.groups()
        name = Path(other).stem if other else page.stem
        return f'href="#{name}/{heading}"' if heading else f'href="#{name}"'

    def embed(found: re.Match[str]) -> str:
        picture = base64.b64encode((page.parent / found[1]).read_bytes()).decode()
        return f'src="data:image/png;base64,{picture}"'

    markup = re.sub(r"<h(\d)>(.*?)</h\1>", name_heading, markup)
    markup = re.sub(r'href="([^":#]*\.md)?(?:#([^"]*))?"', relink, markup)
    return re.sub(r'src="([^"]*\.png)"', embed, markup)


def bind(converter: str, style: Path, pages: list[Path]) -> str:
    links, articles = [], []
    for page in pages:
        markup = render(converter, page)
        title = html.escape(get_text(markup.partition("</h1>")[0]))
        links.append(f'<a href="#{page.stem}">{title}</a>')
        articles.append(f'<article id="{page.stem}">\n{markup}</article>')
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width">\n<title>Footing</title>',
            f"<style>\n{style.read_text(encoding='utf-8')}</style>",
            *["<nav>", *links, "</nav>", "<main>", *articles, "</main>", "</html>\n"],
        ]
    )


if __name__ == "__main__":
    converter, style, output, *pages = sys.argv[1:]
    manual = bind(converter, Path(style), [Path(page) for page in pages])
    Path(output).write_text(manual, encoding="utf-8")
