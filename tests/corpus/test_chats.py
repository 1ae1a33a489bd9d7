import json
import random
import re

import pytest
from corpus.saving import write, zipped
from made_up_authors import prose

import stylome
from stylome import InputError

SAID = [("Nora Quill", "are we still on"), ("Tavi", "Yes; at 8:30: sharp.\nBring it"), ("Nora Quill", "👍")]
LRM, RLM = "\u200e", "\u200f"


def read(folder, name, content):
    return stylome.read_corpus(write(folder, {name: content}) / name)


def said(corpus):
    return [(document.author, document.text) for document in corpus]


@pytest.mark.parametrize(
    "stamp",
    [
        "3/9/24, 8:10\u202fPM - ",
        "09.03.24, 20:10 - ",
        "09/03/2024 à 20:10 - ",
        "9.3.2024 klo 20.10 - ",
        "2024-03-09, 20 h 10 - ",
        "9/3/24, 8:10 p.\xa0m. - ",
        "09.03.24 г., 20:10 ч. - ",
        "2024/3/9 下午8:10 - ",
        "2024. 3. 9. 오후 8:10 - ",
        f"{RLM}٩{RLM}/٣{RLM}/٢٠٢٤، ٨:١٠ م - ",
        "Mar 9, 8:10 PM - ",
        "[09.03.24, 20:10:07] ",
        "[3/9/24, 8:10:07\u202fPM] ",
        "[2024/03/09 20:10:07] ",
        "[20:10, 09/03/2024] ",
        "09/03/14 20:10:07: ",
        "20:10, 09/03/2024 - ",
        "8:10pm, Mar 9 - ",
        "[20:10:07 9/3/24] ",
        "[3/9, 8:10 PM] ",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_whatsapp_in_any_locale(tmp_path, stamp, encoding):
    entries = ['Tavi created group "Pond: plans"', *(f"{name}: {text}" for name, text in SAID)]
    export = "".join(f"{stamp}{entry}\n" for entry in entries).replace("\n", "\r\n").encode(encoding)
    corpus = read(tmp_path, "chat.txt", export)
    assert said(corpus) == SAID
    assert corpus[0].metadata["date"].replace(RLM, "") in stamp.replace(RLM, "")
    assert (corpus.empty_rows, corpus.authors_from) == (1, "the senders")


@pytest.mark.parametrize(
    ("stamp", "entry", "own"),
    [
        *(
            ("9/3/24, 20:10 - ", entry, own)
            for entry, own in {
                "<Medien ausgeschlossen>": "",
                "<メディアなし>": "",
                "Se eliminó este mensaje.": "",
                "null": "",
                "location: https://maps.google.com/?q=1,2": "",
                "POLL:\nWhen?\nOPTION: now (1 vote)\nOPTION: never (0 votes)": "",
                f"{LRM}IMG-20240309-WA0001.jpg (liitetty)\nlook": "look",
                "plans.pdf (lagt ved)\nplans": "",
                "soon <Diese Nachricht wurde bearbeitet.>": "soon",
                "she wrote\n[20:10, 09/03/2024] Ines: her words\nand more": "she wrote",
                "[3/9, 8:10 PM] Ines: her words\n[3/9, 8:11 PM] Ines: and more": "",
                "see\nInes, [09.03.2024 20:10]\nher words": "see",
                "EVENT: Pond\nEvent Start time: 1710014400000": "",
                "agenda\n3 May 10:00 - Tavi: the budget": "agenda\n3 May 10:00 - Tavi: the budget",
                "oops ``` never closed": "oops ``` never closed",
                "> her words\nmine": "mine",
                **{text: text for text in ("see plans.pdf (it is long)", "<grin>", "<3", ">.<", ">")},
            }.items()
        ),
        (f"{LRM}[9/3/24, 20:10:07] ", f"{LRM}Bild weggelassen", ""),
        (f"{LRM}[9/3/24, 20:10:07] ", f"look {LRM}<attached: 00000001-PHOTO.jpg>", "look"),
        (f"{LRM}[9/3/24, 20:10:07] ", f"plans.pdf • {LRM}2 pages {LRM}document omitted", ""),
        ("[9/3/24, 20:10:07] ", f"{LRM}Kuka tahansa voi lukea tämän.", ""),
        ("[9/3/24, 20:10:07] ", f"soon {LRM}<This message was edited>", "soon"),
        (f"{LRM}[9/3/24, 20:10:07] ", f"Our plans • {LRM}2 pages {LRM}document omitted", ""),
        ("[9/3/24, 20:10:07] ", "see\n9/3/24, 20:10 - Ines: her words", "see"),
        ("[2024-03-09 20:10:07] ", "Incoming voice call (accepted, 2m 5s)  ", ""),
        ("[2024-03-09 20:10:07] ", "  [🐸](../exported_stickers/a/1.webp)  ", ""),
        ("[9/3/24, 20:10:07] ", f"{RLM}שלום", "שלום"),
        ("[2024-03-09 20:10:07] ", "\n\n> hers\n\nmine\n(- Ines: 👍 -)![a.jpg](./media/a.jpg)  ", "mine"),
    ],
)
def test_whatsapp_keeps_only_what_was_typed(tmp_path, stamp, entry, own):
    corpus = read(tmp_path, "chat.txt", f"{stamp.lstrip(LRM)}~\u202fTavi\xa0: first\n{stamp}Nora: {entry}\n")
    assert said(corpus) == [("Tavi", "first"), *[("Nora", own)] * bool(own)]


@pytest.mark.parametrize(
    "text",
    [
        "3/9/24, 8:10 PM - Went to the pond.\n3/10/24, 9:00 PM - It froze.\n",
        "<p> The pond froze.\n<p> It thawed.\n",
        "At 20:10 <she> came: late.\nThe pond froze early that year.\n",
        "10:30 We meet.\n11:00 We part.\n",
        "[10:30] Note: it froze.\n[11:00] We went home.\n[12:00] It thawed.\n",
        "".join(
            f"3 May 1999, 10:30 - {own}\n" for own in ["Up.", "Rain.", "Tea.", "Bed.", "Odd: ice.", "So: no."]
        ),
    ],
)
def test_other_texts_stay_whole(tmp_path, text):
    assert said(read(tmp_path, "diary.txt", text)) == [(None, text)]


@pytest.mark.parametrize(
    "line",
    ["[20:10] <{}> {}", "20:10 <@{}> {}", "Mar 09 20:10:07 <{}>\t{}", "2024-03-09 20:10:07\t+{}\t{}",
     "[2024-03-09 20:10:07] <{}> {}", "(20:10:07) {}: {}", "< {}> {}"],
)  # fmt: skip
def test_irc(tmp_path, line):
    lines = [
        line.format("nora", "\x02are\x0f we on"),
        "*** tavi has joined",
        line.format("tavi|away", "nora: yes"),
    ]
    assert said(read(tmp_path, "pond.log", "\n".join(lines))) == [
        ("nora", "are we on"),
        ("tavi|away", "nora: yes"),
    ]


def as_meta(text):
    return text.encode().decode("latin-1")


def discord(name, content, **others):
    return {"type": "Default", "author": {"id": name, "name": name}, "content": content, **others}


def card(name, text):
    return (
        f'<div class="pam _a6-g"><div class="_a6-h">{name}</div><div class="_a6-p"><div><div></div>'
        f"<div>{text}</div><div>JUNK</div><div><ul><li>JUNK</li></ul></div></div></div>"
        '<div class="_a6-o">Mar 9, 2024</div></div>'
    )


def frame(author, text):
    return {"chatItem": {"authorId": author, "dateSent": "1", "standardMessage": {"text": {"body": text}}}}


TELEGRAM = [
    {"id": 1, "type": "service", "actor": "Zoë", "text": "JUNK"},
    {"id": 2, "type": "message", "from": "Zoë", "text": [{"type": "blockquote", "text": "JUNK"}, "a café"]},
    {"id": 3, "type": "message", "from": "Tavi", "forwarded_from": "Ines", "text": "JUNK"},
    {"id": 4, "type": "message", "from": "Tavi", "text": [{"type": "bold", "text": "👍"}]},
]
EXPORTS = {
    "telegram.json": {"name": "Pond", "messages": TELEGRAM},
    "account.json": {"about": "JUNK", "chats": {"list": [{"messages": []}, {"messages": TELEGRAM}]}},
    "telegram.html": '<html><div class="message service"><div class="body">JUNK</div></div>'
    '<div class="message default clearfix"><div class="body">'
    '<div class="date" title="09.03.2024 20:10:07"></div><div class="from_name">\nZoë\n</div>'
    '<div class="reply_to">JUNK</div><div class="text">a café</div></div></div>'
    '<div class="message default clearfix"><div class="body"><div class="from_name">Tavi</div>'
    '<div class="forwarded body"><div class="from_name">Ines</div><div class="text">JUNK</div></div>'
    "</div></div>"
    '<div class="message default clearfix joined"><div class="body"><div class="text">👍</div></div></div>'
    '<div class="message default clearfix"><div class="body"><div class="from_name">Tavi via @gif</div>'
    "</div></div>"
    '<div class="message default clearfix joined"><div class="body"><div class="text">JUNK</div></div></div>',
    "slack.json": [
        {"type": "message", "ts": "1.0", "user": "U1", "subtype": "channel_join", "text": "JUNK"},
        {
            "type": "message",
            "ts": "1.5",
            "user": "U1",
            "text": "<@U1> uploaded a file: <https://x.example|JUNK>",
        },
        {"type": "message", "ts": "2.0", "user": "Zoë", "text": "&gt; JUNK\na <https://x.example|café>"},
        {
            "type": "message",
            "ts": "3.0",
            "user": "U2",
            "text": "👍```JUNK```",
            "user_profile": {"name": "Tavi"},
        },
    ],
    "discord.json": {
        "guild": {},
        "channel": {"name": "pond"},
        "messages": [
            discord("Zoë", "JUNK", type="ChannelPinnedMessage"),
            discord("Zoë", "a café"),
            discord("Tavi", "👍"),
        ],
    },
    "discord.csv": "AuthorID,Author,Date,Content,Attachments\n1,Zoë,,Joined the server.,\n1,Zoë,,a café,\n"
    "2,Tavi,,,pond.png\n2,Tavi,,👍,\n",
    "discord.txt": f"{'=' * 62}\nGuild: Pond\n{'=' * 62}\n\n[09/03/2024 20:10] Zoë (pinned)\n"
    "a café\n\n[09/03/2024 20:09] Tavi: JUNK\n\n{Reactions}\nJUNK\n\n"
    f"[09/03/2024 20:11] Tavi\n👍\n\n{{Components}}\nJUNK\n\n{'=' * 62}\nExported 2 message(s)\n",
    "discord.html": "<html>"
    + "".join(
        f"<div class=chatlog__message-group><span class=chatlog__author title={name}>JUNK</span>"
        f"<div class=chatlog__content>{text}<span class=chatlog__edited-timestamp>JUNK</span></div></div>"
        for name, text in (
            ("Zoë", "<ul><li>a café</li></ul>"),
            ("Tavi", '<img class="chatlog__emoji" alt="👍">'),
        )
    ),
    "message_1.json": {
        "messages": [
            {"sender_name": "Tavi", "timestamp_ms": 4, "content": as_meta("👍")},
            {"sender_name": "Tavi", "timestamp_ms": 3, "content": "Tavi hat einen Anhang gesendet."},
            {"sender_name": "Tavi", "timestamp_ms": 2, "content": "JUNK", "call_duration": 0},
            {"sender_name": as_meta("Zoë"), "timestamp_ms": 1, "content": as_meta("a café")},
        ]
    },
    "encrypted.json": {
        "messages": [
            {"senderName": "Zoë", "timestamp": 1, "text": "a café", "type": "text"},
            {"senderName": "Tavi", "timestamp": 2, "text": "JUNK", "type": "placeholder"},
            {"senderName": "Tavi", "timestamp": 3, "text": "👍", "type": "text"},
        ]
    },
    "message_1.html": "<html>"
    + card("Tavi", "👍")
    + card("Tavi", "Liked a message")
    + card("Tavi", "t_99 sent an attachment.")
    + card("A caption", "<table><tr><td>JUNK</td></tr></table>")
    + card("Zoë", "a café"),
    "sigtop.txt": "Conversation: Pond\n\nFrom: Zoë\nType: incoming\nSent: Sat, 9 Mar 2024 20:10:07 +0100\n\n"
    "> JUNK\n\na café\n\nType: keychange\nReceived: unknown\n\n"
    "From: Tavi\nType: incoming\nReceived: unknown\nReaction: JUNK\nEdited: 2 versions\n\n"
    "| Version: 2\n| Sent: JUNK\n|\n| > From: JUNK\n|\n| 👍\n|\n| Version: 1\n| Sent: JUNK\n|\n| JUNK\n\n",
    "short.txt": "2024-03-09 20:10 Zoë: [edited, 1 attachment] a café\n"
    "2024-03-09 20:10 You: [keychange message]\n"
    "2024-03-09 20:11 Tavi: [reply to Zoë on 2024-03-09 20:10] 👍\n",
    "until_2022.html": "<html>"
    + re.sub(
        "_a6-(.)",
        lambda found: {"g": "_2lej", "h": "_2lel", "p": "_2let", "o": "_2lem"}[found[1]],
        card("Tavi", "👍") + card("Zoë", "a café"),
    ),
    "sigtop.json": [
        {"conversationId": "c", "sent_at": 1, "type": kind, "source": name, "body": text}
        for kind, name, text in (
            ("incoming", "Zoë", "a café"),
            ("call", "", "JUNK"),
            ("incoming", "Tavi", "👍"),
        )
    ],
    "main.jsonl": "\n".join(
        map(
            json.dumps,
            [
                {"version": "1", "backupTimeMs": "1"},
                {"recipient": {"id": "1", "contact": {"profileGivenName": "Zoë"}}},
                {"recipient": {"id": "2", "contact": {"systemGivenName": "Tavi"}}},
                frame("1", "a café"),
                {"chatItem": {"authorId": "2", "updateMessage": {}}},
                frame("2", "👍"),
            ],
        )
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_other_apps(tmp_path, name):
    content = EXPORTS[name]
    corpus = read(tmp_path, name, content if isinstance(content, str) else json.dumps(content))
    assert said(corpus) == [("Zoë", "a café"), ("Tavi", "👍")]


@pytest.mark.parametrize("name", ["discord.txt", "sigtop.txt", "discord.csv"])
def test_an_export_that_was_saved_again(tmp_path, name):
    content = "sep=,\nPond\n" + EXPORTS[name] if name.endswith(".csv") else EXPORTS[name].replace("\n", " \n")
    assert said(read(tmp_path, name, content)) == [("Zoë", "a café"), ("Tavi", "👍")]


@pytest.mark.parametrize("name", [name for name in EXPORTS if name.endswith(".json")])
def test_a_field_of_a_wrong_type_gives_no_traceback(tmp_path, name):
    chance = random.Random(0)

    def spoilt(value):
        if chance.random() < 0.08:
            return chance.choice([None, 7, 1e30, "x", [], [1], {}, {"a": 1}, True])
        if isinstance(value, dict):
            return {key: spoilt(own) for key, own in value.items()}
        return list(map(spoilt, value)) if isinstance(value, list) else value

    for _ in range(25):
        try:
            assert all(document.text for document in read(tmp_path, name, json.dumps(spoilt(EXPORTS[name]))))
        except InputError as error:
            assert name in str(error)


def test_two_accounts_with_one_name_are_two_people(tmp_path):
    messages = [
        {"id": n, "type": "message", "from": "Alex", "from_id": f"user{n}", "text": "hi"} for n in (1, 2)
    ]
    corpus = read(tmp_path, "result.json", json.dumps({"messages": messages}))
    assert [document.author for document in corpus] == ["Alex (user1)", "Alex (user2)"]


def test_people_without_a_name_are_not_one_author(tmp_path):
    page = "<html>" + card("Facebook user", "yes") + card("Facebook user", "no")
    assert said(read(tmp_path, "message_1.html", page)) == [(None, "no"), (None, "yes")]


def test_a_name_may_hold_a_quotation(tmp_path):
    entries = ['Bo "Pond" Quill: yes', "Taviがグループ「池: 予定」を作成しました", "Meta AI: JUNK"]
    corpus = read(tmp_path, "chat.txt", "".join(f"9/3/24, 20:10 - {entry}\n" for entry in entries))
    assert said(corpus) == [('Bo "Pond" Quill', "yes")]


def test_pidgin_has_full_names_and_messages_of_several_lines(tmp_path):
    log = (
        "Conversation with #pond at Sat 09 Mar 2024 on nora@irc.example (irc)\n"
        "(20:10:07) The topic for #pond is: JUNK\n(20:10:08) Nora Quill: are we\nstill on\n"
        "(20:10:09) tavi left the room (quit: JUNK).\n(20:10:10) bridge: <ines> JUNK\n"
    )
    assert said(read(tmp_path, "pond.txt", log)) == [("Nora Quill", "are we\nstill on")]


def test_discord_s_data_package_is_one_person_s(tmp_path):
    entry = {"ID": 1, "Timestamp": "2024-03-09 20:10:07", "Contents": "> JUNK\nyes", "Attachments": ""}
    files = {
        "c1/messages.json": json.dumps([entry]),
        "c1/channel.json": '{"id": "1"}',
        "c2/messages.csv": "ID,Timestamp,Contents,Attachments\n2,2024-03-09 20:10:07+00:00,no,\n",
    }
    corpus = stylome.read_corpus(write(tmp_path, files))
    assert (said(corpus), corpus.warnings) == ([("Me", "yes"), ("Me", "no")], ())
    assert {document.metadata["time"] for document in corpus} == {"20:10:07"}


def test_signal_export_s_three_copies_count_once(tmp_path):
    files = {
        "chat.md": "[2024-03-09 20:10:07] Nora: yes  \n",
        "data.json": '{"sender": "Nora", "body": "yes"}\n',
        "index.html": "<p>Nora yes</p>",
    }
    assert said(stylome.read_corpus(write(tmp_path, files))) == [("Nora", "yes")]


def test_texts_beside_a_chat_are_no_attachments(tmp_path):
    chat = "9/3/24, 20:10 - Nora: see <https://x.example/note.txt>\n"
    files = {"chat.txt": chat, "note.txt": "words", "20240309-letter.txt": "more words"}
    assert len(stylome.read_corpus(write(tmp_path, files))) == 3


@pytest.mark.parametrize("packed", [False, True])
def test_attachments_are_no_texts_and_refuse_nothing(tmp_path, packed):
    files = {
        "_chat.txt": "9/3/24, 20:10 - Nora: minutes.txt (file attached)\nread it\n",
        "minutes.txt": "JUNK",
        "00000002-plans.zip": zipped({"a.txt": "JUNK"}),
        "00000003-scan.pdf": "JUNK",
        "IMG-20240309-WA0001.jpg": "JUNK",
        "Ines_letter.txt": "her own",
    }
    write(tmp_path, {"chat.zip": zipped(files)} if packed else files)
    corpus = stylome.read_corpus(tmp_path / "chat.zip" if packed else tmp_path)
    assert said(corpus) == [("Ines", "her own"), ("Nora", "read it")]
    assert "jpg" not in " ".join(corpus.warnings)


def test_slack_names_its_people_in_another_file(tmp_path):
    def day(**own):
        return json.dumps([{"type": "message", "user": "U1", "ts": "1710014400.0", **own}])

    files = {
        "users.json": '[{"id": "U1", "name": "nora"}]',
        "channels.json": '[{"id": "C1", "name": "pond"}]',
        "pond/2024-03-08.json": day(subtype="channel_join", text="JUNK"),
        "pond/2024-03-09.json": day(text="ask <@U2> &amp; me"),
    }
    corpus = read(tmp_path, "slack.zip", zipped(files))
    assert said(corpus) == [("nora", "ask @U2 & me")]
    assert (corpus[0].metadata["date"], corpus[0].metadata["time"], corpus.warnings) == (
        "2024-03-09",
        "20:00:00",
        (),
    )


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """A chat of eight people with 120 messages each, and a note by the first of them."""
    words = {f"Writer {i}": prose(i, 0, 1_200).split() for i in range(8)}
    lines = [
        f"9/3/24, 20:10 - {name}: {' '.join(own[i : i + 10])}{' 👍' * (i % 70 == 0)}"
        for i in range(0, 1_200, 10)
        for name, own in words.items()
    ]
    chat = "\n".join([*lines, "9/3/24, 20:11 - Writer 0: :-)"])
    return write(tmp_path_factory.mktemp("chat"), {"chat.txt": chat, "note.txt": prose(0, 1, 400)})


def test_one_export_is_a_whole_case(export):
    note, chat = export / "note.txt", stylome.read_corpus(export / "chat.txt")
    own = [document.author == "Writer 0" for document in chat]
    by_hand = stylome.verify(note, known=chat[own], reference=chat[[not flag for flag in own]]).results[0]
    assert by_hand.log10_lr > 0.1
    for join in (None, "author"):
        found = stylome.verify(note, known=chat, suspect="writer 0", join=join).results[0]
        assert found.log10_lr == pytest.approx(by_hand.log10_lr, abs=1e-3)


@pytest.mark.parametrize(
    ("suspect", "message"), [(None, "chat between several people.*suspect"), ("Writr 1", "Did you mean")]
)
def test_a_chat_is_never_taken_for_one_person_s_writing(export, suspect, message):
    with pytest.raises(InputError, match=message):
        stylome.verify(export / "note.txt", known=export / "chat.txt", suspect=suspect)


@pytest.mark.parametrize("join", [None, "author"])
def test_a_member_who_sent_only_emoji_refuses_nothing(tmp_path, join):
    entries = [*(f"Writer {i}: {' '.join(prose(i, 0, 60).split())}" for i in range(2)), "Emo: 👍", "Emo: 👍"]
    chat = write(tmp_path, {"chat.txt": "".join(f"9/3/24, 20:10 - {own}\n" for own in entries)}) / "chat.txt"
    assert len(stylome.features(chat, join=join).documents) == 2
    assert "script" not in " ".join(stylome.inspect(chat, join=join).warnings)
    found = stylome.attribute(stylome.Corpus([prose(0, 1, 20)]), candidates=chat, join=join)
    assert "not ruled out, for having under 40 words: Emo" in " ".join(found.warnings)


def test_reports_sum_up_messages_by_sender(export):
    inspection = stylome.inspect(export / "chat.txt")
    assert not inspection.flaws
    assert inspection.page().evidence[0].rows[0][:4] == ["Writer 0", 121, 1_200, "9/3/24"]
    case = stylome.verify(stylome.read_corpus(export / "chat.txt")[:160], known=export / "note.txt")
    assert case.page().summary[0].rows[0] == ["Writer 0", 20, "inconclusive: 20"]
