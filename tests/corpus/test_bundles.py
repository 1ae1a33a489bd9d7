"""Very many short messages are joined by writer, and nothing is lost or mixed."""

import json
import random

import stylome
from stylome.corpus import joining


def test_each_writer_keeps_their_own_messages_in_order(tmp_path, monkeypatch):
    chance = random.Random(0)
    rows = [{"author": chance.choice(["Ann", "Bob", "Cy", ""]), "text": f"word {i}"} for i in range(200)]
    rows[7]["text"] = "long " * 100
    (tmp_path / "chat.jsonl").write_text("\n".join(map(json.dumps, rows)))
    corpus = stylome.read_corpus(tmp_path)
    assert joining.bundled(corpus) is corpus
    monkeypatch.setattr(joining, "MANY_MESSAGES", 50)
    monkeypatch.setattr(joining, "_BUNDLES", 10)
    joined = joining.bundled(corpus)
    assert joined["chat 8"].text == rows.pop(7)["text"]
    for author in ("Ann", "Bob", "Cy", ""):
        texts = [own.text for own in joined if (own.author or "") == author and own.name != "chat 8"]
        expected = [row["text"] for row in rows if row["author"] == author]
        assert "\n\n".join(texts).split("\n\n") == expected
        assert len(texts) < 6 if author else texts == expected
