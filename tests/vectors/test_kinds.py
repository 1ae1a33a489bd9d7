from collections import Counter

import numpy as np
import pytest
from made_up_authors import books
from sklearn.feature_extraction.text import CountVectorizer

import stylome
from stylome import Corpus, InputError
from stylome.text.tokeniser import Tokeniser
from stylome.vectors import masking
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.frequencies import frequency_table

TEXT = "The cat, the dog; the “old” _cat_ sat for $5. Did it?"
TWO = Corpus({"a": TEXT, "b": "the dog, she said, the end."})


def counts(text, features, **options):
    corpus = Corpus([text]) if isinstance(text, str) else text
    table = stylome.features(corpus, features=features, **options)
    return dict(zip(table.features, (table.frequencies[0] * table.totals[0] / 100).round(), strict=True))


@pytest.mark.parametrize(
    ("features", "prefix", "expected"),
    [
        ("punctuation", "punctuation", {"'": 2, ",": 1, ";": 1, ".": 1, "?": 1}),
        ("punctuation:2", "punctuation", {", ;": 1, "; '": 1, "' '": 1, "' .": 1, ". ?": 1}),
        ("word-lengths", "word-length", {"3": 10, "2": 1}),
        ("word-lengths:2", "word-length", {"3 3": 9, "3 2": 1}),
        ("sentence-lengths:1-2", "sentence-length", {"6-10": 1, "1-5": 1, "6-10 1-5": 1}),
        ("masked", "masked", {"*": 6, "the": 3, "cat": 2}),
        (
            "masked:2",
            "masked",
            {"* *": 3, "the *": 2, "cat the": 1, "the cat": 1, "* the": 1, "* cat": 1, "cat *": 1},
        ),
    ],
)
def test_each_kind_matches_a_count_by_hand(features, prefix, expected):
    assert counts(TEXT, features) == {f"{prefix}:{name}": count for name, count in expected.items()}


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Mr. J. Smith came. So did I. Then 3.5 left", 3),
        ("“Why?” she asked. Well... maybe, e.g. now! ok. bye", 4),
        ("你好。他来了！是吗？", 3),
        ("वह आया। वह गया।", 2),
        ("هل أنت هنا؟ نعم.", 2),
        ("Τι κάνεις; Καλά. One; two.", 3),
        ("Ես եկա։ Նա գնաց։", 2),
    ],
)
def test_sentences_end_in_any_script(text, sentences):
    assert sum(counts(text, "sentence-lengths").values()) == sentences


@pytest.mark.parametrize("seed", range(3))
def test_masked_n_grams_are_scikit_learn_s(monkeypatch, seed):
    monkeypatch.setattr(masking, "_UNMASKED_WORDS", 3)
    words = np.random.default_rng(seed).choice(["a", "bb", "ccc", "да", "e", "f"], 80).tolist()
    common = sorted(set(words), key=lambda word: (-words.count(word), word))[:3]
    analyse = CountVectorizer(token_pattern=r"\S+", ngram_range=(2, 3)).build_analyzer()
    expected = Counter(analyse(" ".join(word if word in common else "*" for word in words)))
    assert counts(" ".join(words), "masked:2-3") == {f"masked:{name}": n for name, n in expected.items()}


def test_the_mask_is_that_of_the_training_texts():
    vectoriser = stylome.StyleVectorizer("masked").fit(["the cat the dog the bee"])
    assert vectoriser.get_feature_names_out().tolist() == ["masked:*", "masked:the"]
    assert vectoriser.transform(["cat cat cat the"]).tolist() == [[75, 25]]


def test_the_kinds_of_a_sum_take_turns_and_keep_their_own_totals():
    table = stylome.features(TWO, features="words+punctuation+chars", top=5)
    assert table.features == ("the", "punctuation:,", "chars: ", "cat", "punctuation:'")
    np.testing.assert_allclose(table.frequencies[1, :2], [100 * 2 / 6, 100 * 2 / 3])
    vectoriser = stylome.StyleVectorizer("words+punctuation+chars", top=5).fit(TWO)
    np.testing.assert_allclose(vectoriser.transform(TWO), table.frequencies)


@pytest.mark.parametrize("options", [{"sample": 3}, {"sample": 3, "random_samples": 2}, {"culling": 100}])
def test_each_kind_of_a_sum_is_counted_as_it_is_alone(options):
    kinds = ["words:2", "punctuation", "masked", "word-lengths:1-2", "sentence-lengths"]
    together = stylome.features(TWO, features="+".join(kinds), **options).to_frame()
    for kind in kinds:
        alone = stylome.features(TWO, features=kind, **options).to_frame()
        assert together[alone.columns].equals(alone)


def test_a_mark_belongs_to_the_sample_of_the_word_before_it():
    table = stylome.features(Corpus(["a b, c; d e f"]), features="punctuation", sample=2)
    assert table.frequencies.tolist() == [[100, 0], [0, 100], [0, 0]]


def test_resampling_a_sum_keeps_each_kind_at_100_per_cent():
    table = frequency_table(Corpus(["a, b; c, " * 20]), FeatureChoice("words+punctuation"), blocks=True)
    drawn = table.blocks.resample(np.random.default_rng(0), 3)[:, 0]
    marks = np.char.startswith(table.features, "punctuation:")
    np.testing.assert_allclose([drawn[:, marks].sum(1), drawn[:, ~marks].sum(1)], 100)


@pytest.mark.parametrize("suffix", [".csv", ".json", ".txt"])
def test_a_saved_sum_comes_back_the_same(tmp_path, suffix):
    table = stylome.features(TWO, features="words+punctuation:1-2+chars:2+masked", keep_typography=True)
    table.save(tmp_path / f"table{suffix}")
    again = stylome.features(table=tmp_path / f"table{suffix}")
    assert again.features == table.features
    np.testing.assert_allclose(again.frequencies, table.frequencies, rtol=1e-5)


def test_leaving_out_drops_words_in_any_kind_but_no_characters():
    features = stylome.features(TWO, features="words+masked+chars:3", leave_out="the").features
    assert {"the", "masked:the", "chars:the"} & set(features) == {"chars:the"}


def test_a_word_list_joins_a_sum_and_may_have_a_plus_in_its_name(tmp_path):
    (tmp_path / "a+b.txt").write_text("the\ndog")
    assert stylome.features(TWO, features=f"@{tmp_path}/a+b.txt").features == ("the", "dog")
    table = stylome.features(TWO, features=f"@{tmp_path}/a+b.txt+word-lengths")
    assert table.features == ("the", "word-length:3", "dog", "word-length:2", "word-length:4")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": "words+words:1-2"}, "twice"),
        ({"features": "words+"}, "Unknown"),
        ({"features": "pos:13"}, "out of range"),
        ({"features": "punctuation", "leave_out": "the"}, "counts none"),
        ({"features": "punctuation", "wordlist": True}, "single words"),
        ({"features": "punctuation:9"}, "hold no punctuation"),
        ({"features": "words+pos:3"}, r"not tagged with parts of speech: .*a.*b.*\.conllu"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        stylome.features(TWO, **options)


def test_tags_are_counted_from_conllu(tmp_path):
    rows = [("Cats", "Cat", "NOUN"), ("were", "be", "AUX"), ("cats", "cat", "NOUN"), (".", ".", "PUNCT")]
    lines = ["\t".join([str(i), *row, *"______"]) for i, row in enumerate(rows, 1)]
    (tmp_path / "Ann_one.conllu").write_text("\n".join(lines) + "\n\n")
    corpus = stylome.read_corpus(tmp_path)
    assert counts(corpus, "lemmas") == {"lemma:cat": 2, "lemma:be": 1}
    assert counts(corpus, "pos:3") == {"pos:NOUN AUX NOUN": 1, "pos:AUX NOUN PUNCT": 1}
    vectoriser = stylome.StyleVectorizer("pos").fit(corpus)
    assert vectoriser.transform(corpus).tolist() == [[50, 25, 25]]
    with pytest.raises(InputError, match="not tagged"):
        vectoriser.transform(["Cats were cats."])


def test_the_classic_methods_take_sums_and_refuse_tags():
    known = books(("Ann", "Bob"), 3, 400)
    asked = Corpus([known.pop(next(iter(known)))])
    options = {"candidates": Corpus(known), "method": "delta"}
    assert (
        stylome.attribute(asked, features="masked+punctuation", **options).results[0].ranking[0][0] == "Ann"
    )
    with pytest.raises(InputError, match="needs tags"):
        stylome.attribute(asked, features="pos:2", **options)


GERMAN = Corpus(["Es war also in der Nacht, und er will nicht wissen, was die Leute von ihm sagen. " * 9])
RUSSIAN = Corpus(["Он не знал, что она скажет, и ждал её в саду. " * 30 + "Hotel"])


@pytest.mark.parametrize(
    ("corpus", "features"),
    [
        (GERMAN, "mosteller-wallace"),
        (GERMAN, ["the", "upon", "by", "in"]),
        (RUSSIAN, ["hotel", "inn", "pub"]),
    ],
)
def test_a_list_in_another_language_is_refused(corpus, features):
    with pytest.raises(InputError, match="and these texts are not"):
        stylome.features(corpus, features=features)
    with pytest.raises(InputError, match="and these texts are not"):
        stylome.contrast(corpus, corpus, features=features)


def test_a_list_of_rare_words_in_the_right_language_is_counted():
    table = stylome.features(GERMAN, features=["leute", "obschon", "derweil", "fürwahr", "allhier"])
    assert table.frequencies.tolist() == [[100 / 17, 0, 0, 0, 0]]
    assert any("only 1 of the 5" in warning for warning in table.warnings)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("’Tis i’th’ dark o'er 'em, I'll say", "'tis i'th' dark o'er 'em i'll say"),
        ("'The boys' said \"it is I\" to-day", "the boys said it is i to-day"),
        ("« L’homme qu'il voit aujourd'hui »", "l' homme qu' il voit aujourd'hui"),
        ("o' the 4th, i' faith, 3l'an 3个", "o' the i' faith 个"),
        ("", ""),
    ],
)
def test_whole_words(text, words):
    assert Tokeniser("whole").words(text).strings() == words.split()
