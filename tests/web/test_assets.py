from app import DATA
from app.web.http.assets import static_prefix, without_comments


def test_only_comments_on_lines_of_their_own_are_left_out_and_lines_keep_their_numbers(tmp_path):
    code = ['const all = "*/*";', "/** @type {A} */ (one).go();", "const two = /** @type {B} */ (2);"]
    file = tmp_path / "sample.js"
    file.write_text("\n".join(["/**", " * Why.", " */", *code, "  /** Short. */", "end();"]))
    assert without_comments(file).decode().split("\n") == ["", "", "", *code, "", "end();"]


def test_a_script_is_sent_without_its_comments_and_kept_for_good(sqlite_server):
    source = (DATA / "static/js/ui/faces.js").read_text()
    sent = sqlite_server.http.get(f"{static_prefix()}/js/ui/faces.js")
    assert "@param" in source and "@param" not in sent.text and "export const faceUrl" in sent.text
    assert "javascript" in sent.headers["content-type"] and "immutable" in sent.headers["cache-control"]
