"""Small corpora under the names that the manual's examples use."""

import shutil

from made_up_authors import books, prose

from stylome.api.sample import write_sample

AUTHORS = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


def write_small_sample(folder):
    """The demo's folder, with the openings of its messages and six presidents as the reference."""
    sample = write_sample(folder)
    for file in sorted(sample.reference.iterdir())[18:]:
        file.unlink()
    for file in sample.folder.rglob("*.txt"):
        file.write_text(" ".join(file.read_text("utf-8").split()[:700]), "utf-8")
    return sample


def write_stand_ins(root):
    """Beside a small sample. The texts are by made-up authors, but for `corpus`, which needs many words."""
    shutil.copytree(root / "reference", root / "corpus")
    novels = books(AUTHORS[:3], 2, 300)
    folders = {
        **dict.fromkeys(["english-novels", "primary_set", "reference_set", "novels/train"], novels),
        "ordinal-books": _with_english(novels),
        "secondary_set": _by(0, "Anon_A", "Anon_B"),
        "test_set": _by(0, "TEXT"),
        "author": _by(0, "one", "two"),
        "others": books(AUTHORS, 2, 300),
        "austen": _by(0, "Emma", "Persuasion"),
        "eliot": _by(1, "Romola", "Middlemarch"),
        "chapters": _by(0, "1", "2", "3", "4", "5", "10"),
        "federalist": _by(0, "Hamilton_1", "Hamilton_6") | _by(1, "Madison_10", "Madison_14", "Disputed_49"),
        "red-chamber": _by(0, "Cao_001", "Cao_002", "Cao_040")
        | _by(1, "Continuation_081", "Continuation_100", "Continuation_101"),
        "plays/old/Fletcher": _with_english(_by(0, "Bonduca", "Valentinian")),
        "plays/old/Massinger": _with_english(_by(1, "Bondman", "Renegado")),
        "plays/modern/Shakespeare": _by(2, "Lear", "Tempest"),
        "latin/caesar_test": _by(0, "caesar_civ", "caesar_gall1", "caesar_gall2", words=1100)
        | _by(1, "hirtius_gall8", "x_alex", words=1100)
        | _by(2, "y_afr"),
    }
    for folder, texts in folders.items():
        _write(root / folder, {f"{name}.txt": text for name, text in texts.items()})
    _write(root / "novels", {"metadata.csv": _labels(novels, "genre", ["novel"] * 6)})
    nations = ["British", "American", "Australian"] * 2
    _write(root / "ordinal-books", {"metadata.csv": _labels(novels, "nationality", nations)})
    _write(
        root, {"chat.txt": _chat(AUTHORS, 0), "other.txt": _chat(["X", "Y"], 1), "note.txt": prose(0, 2, 200)}
    )
    plays = ["joint/the-false-one", "joint/the-two-noble-kinsmen", "modern/Shakespeare/othello", "../play"]
    _write(root / "plays", {f"{name}.xml": _play(["Iago", "Othello", "Emilia"]) for name in plays})
    _write(root / "plays/tagged", {f"{name}.conllu": _tagged(text) for name, text in novels.items()})
    _write(root / "DIR", _pan_problems(12))
    for name in ("pan14-train", "pan14-test", "pan14-verification"):
        shutil.copytree(root / "DIR", root / name)


def _by(author, *names, words=600):
    return {name: prose(author, int.from_bytes(name.encode()), words) for name in names}


def _with_english(texts):
    return {name: f"{text} {'the ' * (20 + i)}of and" for i, (name, text) in enumerate(texts.items())}


def _chat(senders, work):
    return "\n".join(
        f"3/9/24, 8:10 PM - {name}: {prose(number, 10 * turn + work, 50)}"
        for turn in range(1, 9)
        for number, name in enumerate(senders)
    )


def _play(speakers):
    def scene(number):
        speeches = (
            f"<sp><speaker>{name}</speaker><l>{prose(i, number, 150)}</l></sp>"
            for i, name in enumerate(speakers)
        )
        return f'<div type="scene">{"".join(speeches)}</div>'

    acts = (f'<div type="act">{scene(2 * act)}{scene(2 * act + 1)}</div>' for act in range(3))
    return f"<TEI><text><body>{''.join(acts)}</body></text></TEI>"


def _tagged(text):
    return "".join(
        f"{i}\t{word}\t_\tT{len(word)}\t_\t_\t_\t_\t_\t_\n" for i, word in enumerate(text.split(), 1)
    )


def _labels(names, column, values):
    return "\n".join([f"file,{column}", *map(",".join, zip(names, values, strict=True))])


def _pan_problems(count):
    files = {"truth.txt": "\n".join(f"EN{i:03} {'YN'[i % 2]}" for i in range(count))}
    for i in range(count):
        files[f"EN{i:03}/known01.txt"] = prose(i, 0, 100)
        files[f"EN{i:03}/unknown.txt"] = prose(i + count * (i % 2), 1, 100)
    return files


def _write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
