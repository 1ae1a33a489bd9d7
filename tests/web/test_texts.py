"""The list of texts, request by request."""

import pytest
from corpus.saving import zipped
from made_up_authors import prose
from web.visitor import chat, files, foreign_terms, play, visible

from stylome.web import loading, text_list, uploads
from stylome.web.pages import texts as text_pages
from stylome.web.rows import file_key

SMALL = files(words=20)


def test_a_name_is_never_a_path(user, store):
    user.add({"../outside.txt": "a b", f"{store.parent}/absolute.txt": "c d", "nul\0.txt": "e f"})
    assert len(user.authors()) == 3
    assert list(store.parent.iterdir()) == [store]
    assert [len(file.name) for file in (user.folder / "files").iterdir()] == [32] * 3


def test_uploads_are_limited_with_the_reason_beside_the_file(user, monkeypatch):
    for name, size in (("huge.txt", 10**9), ("half.txt", 999)):
        user.client.put(
            user.url(f"files?name={name}"), data="x", environ_overrides={"CONTENT_LENGTH": str(size)}
        )
    monkeypatch.setattr(uploads, "COLLECTION_BYTES", 100)
    user.add({"full.txt": prose(1), ".hidden.txt": "a b"})
    unreadable = user.unreadable()
    assert "limit is 200 MB" in unreadable["huge.txt"] and "full" in unreadable["full.txt"]
    assert "hidden" in unreadable[".hidden.txt"] and not user.stored()
    user.post("remove", key=[file_key(name) for name in unreadable])
    assert not user.unreadable()


def test_a_file_of_too_many_texts_is_refused_alone_but_a_chat_counts_as_its_senders(user, monkeypatch):
    monkeypatch.setattr(loading, "MOST_TEXTS", 4)
    user.add({"many.jsonl": '{"text": "some words"}\n' * 5, "Di_A.txt": "a b", "chat.txt": chat(10)})
    assert list(user.unreadable()) == ["many.jsonl"]
    assert user.authors() == {"Di_A": "Di", "Ann": "Ann", "Bob": "Bob", "Cy": "Cy"}


@pytest.mark.parametrize(
    "given",
    [
        {"Thesis/Ann/one.txt": "a b", "Thesis/Bob/two.txt": "c d"},
        {"Ann/one.txt": "a b", "Ann/x.txt": "a", "Bob/two.txt": "c d", "Bob/y.txt": "c"},
        {"one.txt": "a b", "two.txt": "c d", "metadata.csv": "file;author\r\none.txt;Ann\r\ntwo;Bob"},
        {"Thesis.zip": zipped({"Ann/one.txt": "a b", "Bob/two.txt": "c d"})},
    ],
)
def test_authors_come_from_folders_tables_and_archives(user, given):
    user.add(given)
    assert user.authors().items() >= {"one": "Ann", "two": "Bob"}.items()


def test_an_author_once_shown_stays(visit):
    user = visit()
    user.add({"Thesis/Ann_A.txt": "a b", "Romantics/x.txt": "e f", "Romantics/Bob_A.txt": "c d"})
    user.post("remove", key=[user.key("Ann_A")])
    first = user.authors()
    assert first["Bob_A"] == "Romantics"
    alone = visit()
    alone.add({"Romantics/Bob_A.txt": "c d"})
    assert alone.authors() == {"Bob_A": "Bob"}
    alone.add({"Victorians/Cy_A.txt": "a b", "loose.txt": "e f"})
    assert visit(alone.workspace.key).authors()["Bob_A"] == "Bob"
    assert visit(user.workspace.key).authors() == first


@pytest.mark.parametrize("table", ["metadata.csv", "all.zip/metadata.csv"])
def test_a_table_of_authors_is_listed_and_can_be_removed(user, table):
    texts, labels = {"Ann_A.txt": "a b"}, {"metadata.csv": "file,author\nAnn_A,Di"}
    if table in labels:
        user.add(texts)
        user.page()
    user.add(labels if table in labels else {"all.zip": zipped(texts | labels)})
    assert user.authors() == {"Ann_A": "Di"} and f"{table} names the authors" in visible(user.page())
    user.post("remove", key=file_key(table))
    assert user.authors() == {"Ann_A": "Ann"} and "names the authors" not in visible(user.page())


def test_a_second_file_of_one_name_replaces_only_a_bad_one(user):
    for text in ("", "a b", "a b", "c d"):
        user.add({"letter.txt": text})
        user.page()
    assert set(user.authors()) == {"letter", "letter (2)"} and not user.unreadable()


@pytest.mark.parametrize(
    ("name", "first", "mended", "count"),
    [
        ("all.zip", zipped({"a.txt": "a b", "b.txt": "c"}), zipped({"a.txt": "a b", "b.txt": "c d"}), 2),
        ("all.csv", "text\none two\nthree", "text\none two\nthree four", 2),
        ("chat.txt", chat(3), chat(4), 3),
    ],
    ids=["zip", "table", "chat"],
)
def test_a_mended_file_of_many_texts_replaces_the_earlier_one(user, name, first, mended, count):
    user.add({name: first})
    before = user.page().find_class("subtitle")[0].text_content()
    user.add({name: mended})
    assert len(user.authors()) == count and "replaced the earlier one" in visible(user.page())
    assert user.page().find_class("subtitle")[0].text_content() != before
    user.undo()
    assert user.page().find_class("subtitle")[0].text_content() == before


def test_a_typed_author_follows_its_row_in_a_mended_table(user):
    user.add({"all.csv": "text\nthe first text\nthe second text"})
    user.post("author", key=user.key("all 1"), author="Ann")
    user.add({"all.csv": "text\na new text\nthe first text\nthe second text"})
    assert user.authors() == {"all 1": "", "all 2": "Ann", "all 3": ""}


def test_a_new_file_inherits_nothing_from_a_removed_one(user):
    user.add({"letter.txt": "a b"})
    user.post("author", key=user.key("letter"), author="Ann")
    user.post("remove", key=user.key("letter"))
    user.add({"letter.txt": "c d"})
    assert user.authors() == {"letter": ""} and not user.page().find_class("done")


def test_each_table_has_its_own_columns_and_encoding(user):
    table = "wer,was\nАня,Жили-были дед да баба".encode("koi8-r")
    user.add({"a.csv": table, "b.csv": "author,text,was\nBob,one two,three four"})
    assert "column of texts" in user.unreadable()["a.csv"]
    path = f"files/{file_key('a.csv')}"
    assert user.page(path).xpath("//select[@name='text_column']/option/@value") == ["", "wer", "was"]
    user.post(path, text_column="was", author_column="wer", encoding="koi8-r")
    assert user.authors() == {"a 1": "Аня", "b 1": "Bob"}
    assert [line.text_content() for line in user.page().find_class("opening")] == [
        "Жили-были дед да баба",
        "one two",
    ]
    user.post(path, encoding="no such")
    assert "encoding is unknown" in user.unreadable()["a.csv"] and user.page(path).forms


def test_a_chat_shows_as_its_senders_or_as_its_messages(user):
    user.add({"chat.txt": chat(2), "other.txt": chat(2, ["Cy", "Di"])})
    assert list(user.authors()) == ["Ann", "Bob", "Cy in chat.txt", "Cy in other.txt", "Di"]
    assert len(user.page(f"texts/{user.key('Ann')}").find_class("running")) == 2
    user.post("author", key=user.key("Ann"), author="Annie")
    user.post("remove", key=user.key("Bob"))
    user.post(f"files/{file_key('chat.txt')}", each_row="on")
    assert sorted(user.authors().values()) == ["Annie", "Annie", "Cy", "Cy", "Cy", "Di"]


def test_a_play_can_be_listed_as_its_parts_which_keep_its_author(user):
    user.add({"play.xml": play(2, 20), "essay.md": "No headings here."})
    user.post("author", key=user.key("play"), author="Ann")
    for name in ("play.xml", "essay.md"):
        user.post(f"files/{file_key(name)}", split="act")
    assert user.authors() == {"essay": "", "play 1": "Ann", "play 2": "Ann"}
    assert "essay.md has no acts" in visible(user.page())


def test_a_pasted_text_has_the_name_and_author_that_were_typed(user):
    user.post("pasted", name="Bob_note/1", author="", text="Grüße,\r\nBob")
    user.post("pasted", name="Bob_note/1", author="Ann", text="Another")
    assert user.authors() == {"Bob_note-1": "", "Bob_note-1 (2)": "Ann"}
    assert "Grüße,\nBob".encode() in user.stored()
    assert "empty" in user.post("pasted", name="x", author="", text=" ").text


@pytest.mark.parametrize("name", ["book.txt", "mail.eml"])
def test_a_text_opens_with_all_that_was_read_and_cut(user, name):
    own = prose(0, 0, 3000)
    contents = {
        "book.txt": f"Not mine\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n{own}\n",
        "mail.eml": f"From: ann@example.org\nSubject: x\n\n{own}\n\nOn Monday, Bob wrote:\n> Not mine\n",
    }
    user.add({name: contents[name]})
    cut, read = user.page(f"texts/{user.key(name.partition('.')[0])}").find_class("running")
    assert "Not mine" in cut.text and own not in cut.text and read.text == own
    assert user.client.get(user.url(f"files/{file_key(name)}/original")).text == contents[name]


def test_half_a_character_breaks_no_page(user):
    user.add({"a.jsonl": '{"id": "x", "author": "A\\ud800", "text": "one \\ud83d two"}'})
    assert "one \ufffd two" in visible(user.page(f"texts/{user.key('x')}"))


def test_a_typed_author_joins_the_spelling_in_use(user):
    user.add({**SMALL, "letter.txt": "a b"})
    user.post("author", key=user.key("letter"), author=" ann ")
    user.post("author", key=user.key("Bob_A"), author="Unknown")
    assert user.authors().items() >= {"letter": "Ann", "Ann_A": "Ann", "Bob_A": ""}.items()


def test_bulk_changes_are_counted_and_undone_in_turn_without_other_changes(user):
    user.add(SMALL)
    before, keys = user.authors(), [user.key("Ann_A"), user.key("Bob_A")]
    assert user.post("authors", key=keys, author=" ").status_code == 400
    user.post("authors", key=keys, author="Di")
    assert "Set the author of 2 texts to Di." in visible(user.page())
    user.post("remove", key=keys)
    assert "Removed 2 texts." in visible(user.page()) and len(user.authors()) == 7
    user.post("author", key=user.key("Cy_A"), author="Ed")
    user.add({"Flo_A.txt": "a b"})
    step = user.workspace.texts.steps[-1].key
    for _ in "double click".split():
        user.post("undo", step=step)
    assert user.authors()["Bob_A"] == "Di"
    user.undo()
    assert user.authors() == before | {"Cy_A": "Ed", "Flo_A": "Flo"}


def test_a_bulk_change_can_reach_all_that_was_found_on_every_page(user, monkeypatch):
    monkeypatch.setattr(text_pages, "_ROWS_A_PAGE", 2)
    user.add(SMALL)
    assert len(user.authors("?find=bob")) == 2
    user.post("remove?find=bob", every_page="on")
    assert "Removed 3 texts." in visible(user.page()) and not user.authors("?find=bob")


@pytest.mark.parametrize("sought", ["DEAR sir", "not known", "duplicate", "1,003", "drafts", "gutenberg"])
def test_find_matches_all_that_is_on_the_screen(user, sought):
    text = "x\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\nDear Sir, " + prose(0, 0, 1001)
    user.add({"Ann_A.txt": prose(1, 0, 1100), "drafts/1.txt": text, "drafts/2.txt": text})
    assert list(user.authors(f"?find={sought}")) == ["1", "2"]


def test_a_removed_file_is_deleted_with_its_last_text_when_the_app_stops(visit):
    user = visit()
    user.add({"two.zip": zipped({"a.txt": "a b", "b.txt": "c d"})})
    for name, left in (("a", 1), ("b", 0)):
        user.post("remove", key=user.key(name))
        user = visit(user.workspace.key)
        assert len(user.authors()) == len(user.stored()) == left


def test_after_a_failed_reading_each_file_can_be_removed(user, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(text_list, "load_corpus", exhausted)
    user.add({"a.txt": "a b"})
    page = user.page()
    assert "too little memory" in visible(page)
    user.post(page.find_class("containers")[0].xpath(".//form/@action")[0])
    assert "Drop files" in visible(user.page())


def test_bad_files_and_flaws_show_no_flag(user):
    user.add({**SMALL, "binary.txt": bytes(range(256)) * 4, "Ann_D.txt": prose(0, 5) + " caf\ufffd" * 50})
    assert "binary.txt" in user.unreadable()
    assert "garbled" in visible(user.page()) and not foreign_terms(visible(user.page()))
