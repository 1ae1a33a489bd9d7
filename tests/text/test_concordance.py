from stylome.text.concordance import Concordancer


def test_lines_keep_the_text_as_typed():
    text = Concordancer("“Don’t go,” said\r\nthe  Cat. Scatter!")
    assert text.lines("cat", 3) == [("“Don’t go,” said the ", "Cat", ". Scatter!")]
    assert text.lines("don^t", 3) == [("“", "Don’t", " go,” said the Cat. Scatter!")]
    assert [word for _, word, _ in text.lines("said the", 3)] == ["said the"]
    assert text.lines("dog", 3) == text.lines("", 3) == text.lines("the dog", 3) == []


def test_lines_are_spread_over_the_text_and_cut_between_words():
    text = Concordancer(" ".join(f"cat {number} elephants" for number in range(100)))
    lines = text.lines("cat", 2)
    assert [after.split()[0] for _, _, after in lines] == ["25", "75"]
    assert all(w.isdigit() or w in ("cat", "elephants") for line in lines for w in "".join(line).split())


def test_a_character_is_found_in_text_without_spaces():
    assert Concordancer("寶玉笑道。").lines("笑", 1) == [("寶玉", "笑", "道。")]
