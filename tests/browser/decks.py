"""Whole packs laid out on a page."""

PACK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]


def lay_out(page, faces, width=72):
    page.evaluate(
        """([faces, width]) => {
            document.getElementById("pack")?.remove();
            const pack = Object.assign(document.createElement("div"), { id: "pack", className: "cards" });
            pack.style.cssText = `--card: ${width}px; position: fixed; top: 0; z-index: 999`;
            for (const face of faces) {
                const card = pack.appendChild(document.createElement("span"));
                card.className = "card";
                card.dataset.card = face;
            }
            document.body.append(pack);
        }""",
        [faces, width],
    )
    return page.locator("#pack .card")
