"""What is cut from the text of a mail, and what stays."""

import random
import textwrap

import pytest

from stylome.corpus.formats.mail.replies import own_words

OWN, OTHERS = "The ladder is in the shed.", "Have you seen my ladder anywhere?"
TAVI = "Tavi Brandt <tavi@example.org>"

HEADERS = [
    f"From: {TAVI}\nSent: Saturday, March 9, 2024 8:10 PM\nTo: Nora Quill\nSubject: ladder",
    "From: Tavi Brandt\n<tavi@example.org>\nSent: Saturday, March 9, 2024 8:10 PM\nTo: Nora\nSubject: ladder",
    f"Fra: {TAVI}\nSendt: 9. marts 2024 20:10\nTil: Nora Quill\nEmne: stige",
    f"De : {TAVI}\nEnvoyé le :samedi 9 mars 2024 20:10\nÀ : Nora Quill\nObjet :échelle",
    f"De\xa0: {TAVI}\nEnvoyé\xa0: samedi 9 mars 2024 20:10\nÀ\xa0: Nora Quill\nObjet\xa0: échelle",
    "Od: Tavi Brandt\nWysłano: sobota, 9 marca 2024 20:10\nDo: Nora Quill\nTemat: drabina",
    f"De: {TAVI}\nEnviada em: sábado, 9 de março de 2024 20:10\nPara: Nora Quill\nAssunto: escada",
    "发件人：Tavi\n发送时间：2024年3月9日 20:10\n收件人：Nora\n主题：梯子",
    "\u200fמאת: Tavi\n\u200fנשלח: שבת 09 מרץ 2024 20:10\n\u200fאל: Nora\n\u200fנושא: סולם",
    "________________________________\n*From:* Tavi\n*Sent:* 09 March 2024 20:10\n*To:* Nora",
    f"Oddi wrth: {TAVI}\nAnfonwyd: Dydd Sadwrn, 9 Mawrth 2024 20:10\nAt: Nora Quill\nPwnc: ysgol",
    "Kutoka: Tavi Brandt\nImetumwa: Jumamosi, 9 Machi 2024 20:10\nKwa: Nora Quill\nMada: ladder",
    f"გამგზავნი: {TAVI}\n\nთარიღი: 09.03.2024 20.10\n\nმიმღები: Nora\n\nთემა: კიბე",
    "Date: Sat, 9 Mar 2024 20:10:00 +0100\nSubject: ladder\nFrom: tavi@example.org\nTo: nora@example.org",
    "Subject: ladder\nFrom: tavi@example.org\nDate: Sat, 9 Mar 2024 20:10:00 +0100\nTo: nora@example.org",
    '----- Original Message -----\nFrom: "Tavi" <tavi@example.org>\nTo: Nora\nSent: Saturday\nSubject: x',
    f"-------- Teachtaireacht --------\nÁbhar: x\nDáta: 9 Márta 2024 20:10\nÓ: {TAVI}\nChuig: Nora",
    "From: Tavi Brandt Sent: 09/03/2024 20:10 To: Nora Quill Subject: ladder",
    "------Original Message------\nFrom: Tavi\nTo: Nora\nSubject: ladder\nSent: Mar 9, 2024 8:10 PM",
    f"Begin forwarded message:\n\nFrom: {TAVI}\nSubject: ladder",
    "Tavi Brandt@PONDCO\n03/09/2001 08:10 PM\nTo: Nora Quill/HQ/PONDCO@PONDCO\ncc:  \nSubject: ladder",
    "\tTavi Brandt\n\tSent by: Bo Lee\n\t03/09/2001 08:10 PM\n\t\t\n\t\t To: Nora\n\t\t cc:\n\t\t Subject: x",
    f"{TAVI} on 03/09/2001 08:10:00 PM\nPlease respond to tavi@example.org\nTo: Nora\ncc:\n\nSubject: x",
    f"{TAVI}\n09.03.2009 20:10\n\nTo\nNora Quill\ncc\n\nSubject\nladder",
    "Tavi Brandt        To:  Nora Quill\n<tavi@example.org>    cc:\n03/09/01 08:10 PM    Subject:  ladder",
    "From:  Tavi Brandt on 03/09/2001 08:10 PM\n\nTo: Nora Quill\ncc:\nSubject: ladder",
    "----- Forwarded by Nora Quill/HQ/PONDCO on 03/09/2001\n08:10 PM -----",
]
INTRODUCTIONS = [
    f"On Mar 9, 2024, at 8:10 PM, {TAVI} wrote:",
    "On Mar 9, 2024, at 8:10 PM, Tavi Brandt\n<tavi@example.org>\nwrote:",
    "On Sat, Mar 9, 2024 at 8:10 PM, Tavi Brandt <tavi@example.org\n> wrote:",
    "On Saturday, March 9, 2024 at 8:10 PM, Tavi\nBrandt wrote:",
    "On 9 March 2024, Tavi Brandt wrote:",
    "On Sat, Mar 9 at 8:10 PM, Tavi Brandt wrote:",
    "lör 9 mars 2024 kl. 20:10 skrev Tavi Brandt <\ntavi@example.org>:",
    f"Am 09.03.2024 20:10 schrieb {TAVI}:",
    f"{TAVI} schrieb am Sa.,\n9. März 2024, 20:10:",
    "Le 9 mars 2024 à 20h10, Tavi Brandt a écrit\xa0:",
    f"Op 9 mrt. 2024 om 20:10 heeft {TAVI} het\nvolgende geschreven:",
    "W dniu 9.03.2024 o 20:10, Tavi Brandt pisze:",
    f"Ar Sad, 9 Maw 2024 am 20:10 {TAVI} ysgrifennodd:",
    f"{TAVI} 于2024年3月9日周六 20:10写道：",
    f"2024년 3월 9일 (토) 오후 8:10, {TAVI}님이 작성:",
    "في السبت، ٩ مارس ٢٠٢٤ في ٨:١٠ م تمت كتابة ما يلي بواسطة \u202aTavi\u202c <tavi@example.org>:\u202c",
    f"09.03.2024, 20:10, {TAVI}:",
    f"2024/3/9 {TAVI}",
    "---- On Sat, 09 Mar 2024 20:10:00 +0100 tavi@example.org wrote ----",
    "---- On Sat, 09 Mar 2024 20:10:00 +0100 Tavi Brandt\n<tavi@example.org> wrote ----",
    "---- Tavi Brandt wrote ----",
    f"--- On Sat, 3/9/24, {TAVI} wrote:",
    f"----- {TAVI} wrote:",
    f">>> {TAVI} 3/9/2024 8:10 PM >>>",
    "In a message dated 3/9/2024 8:10:00 P.M. Eastern Standard Time,\ntavi@example.org writes:",
    "At 08:10 PM 3/9/2024 -0500, you wrote:",
    f"Quoting {TAVI}:",
    f"* {TAVI} [2024-03-09 20:10]:",
    "On Sat, 9 Mar 2024 20:10:00 +0100\nTavi Brandt <tavi at example.org> wrote:",
]
FOOTERS = [
    "Sent from my iPhone",
    "Sent from my Verizon Wireless 4G LTE smartphone",
    "-- \nNora Quill\nPond Club",
    "Envoyé à partir de Outlook pour Android<https://example.org/x>",
    "Hent Outlook til iOS<https://example.org/x>",
    "—\nSent from Yahoo Mail on Android\n<https://example.org/x>",
    "Von meinem iPad gesendet",
    "Отправлено с iPhone",
    "iPhoneから送信",
    "iPhone'umdan gönderildi",
    "Sent with Sparrow (http://example.org/?sig)",
    "_" * 47 + "\npond mailing list\npond@lists.example.org\nhttps://lists.example.org/listinfo/pond",
    "_" * 47 + "\nListe de diffusion pond\npond@example.org\nhttps://example.org/pond",
    "pond mailing list -- pond@example.org\nTo unsubscribe send an email to pond-leave@example.org",
    '-\nTo unsubscribe from this list: send "unsubscribe pond" in\na message to majordomo@example.org',
    "-" * 60 + "\nTo unsubscribe, e-mail: pond-unsubscribe@example.org\nFor help: pond-help@example.org",
    "---\nYou received this message because you are subscribed to Pond.\nTo post, write to pond@example.org",
    "-" * 36 + "\n\nYahoo! Groups Links\n\n<*> To visit your group, go to:\n    http://example.org/pond/\n\n"
    "<*> Your email settings:\n    Individual Email\n\n<*> Write to:\n    pond-unsubscribe@example.org",
    "-=-=-=-=-=-=-=-=-=-=-=-\nGroups.io Links: You receive all messages sent to this group.",
    "-------------- next part --------------\nAn HTML attachment was scrubbed...\nURL: <http://example.org>",
    "This e-mail is confidential. If you are not the intended\nrecipient, delete it.",
]
OWN_LINES = [
    "Note: it is wet.\nWarning: it is old.\nTip: lean it well.",
    "Date: 9 March 2024\nTime: 20:10\nPlace: the shed\nContact: nora@example.org",
    "What: ladder\nWhen: March 9, 2024 8:10 PM\nWhere: the shed\nRSVP: nora@example.org",
    "Host: nora@example.org\nWhen: 9 March 2024, 10:00-11:00\nWhere: the shed\nBring: gloves",
    "From: London\nTo: Paris\nDate: 9 March 2024",
    "Subject: ladders\nDate: 9 March 2024 20:10\nPlace: the shed",
    "Agenda for 9 March 2024, 10:00:\n\nLadders and sheds.",
    "Please send these to bo@example.org by 9 March 2024 at 10:00:\n\nLadders and sheds.",
    "On 9 March 2024 at 10:00 I wrote to bo@example.org about these:\n\nLadders and sheds.",
    "On 9 March 1850, Dickens wrote:\n\nNothing of ladders.",
    "I sent it from my iPhone.\nSent from the shop, it should come soon.\nI use Outlook for Android",
    "To unsubscribe, write to pond-leave@example.org and wait.",
    "-----\nI found the mailing list at https://example.org/listinfo/pond",
    "This message is confidential, so keep it from Bo.",
    "It rained all day.\n>From the shed I saw it.",
    "Sent from my desk, which beats my phone.\n>_< Oh well.\n| one\n| two",
    "Look below the -----Original Message----- line.",
    "--\n" + "Then the rain came down again. " * 30,
]


def kept(text):
    return " ".join(own_words(text, "Re: ladder")[0].split())


def short(value):
    return ascii(value[:40])


@pytest.mark.parametrize("opening", HEADERS + INTRODUCTIONS, ids=short)
def test_an_earlier_message_is_cut_whether_marked_or_not(opening):
    assert kept(f"{OWN}\n\n{opening}\n\n{OTHERS}") == OWN
    assert kept(f"{OWN}\n{opening}\n{OTHERS}") == OWN
    assert kept(f"{OWN}\n\n{opening}\n\n> {OTHERS}") == OWN
    assert kept(f"{OWN}\n\n" + textwrap.indent(f"{opening}\n\n{OTHERS}", "    ")) == OWN


@pytest.mark.parametrize(
    "opening", [*INTRODUCTIONS, "Tavi wrote:", "Tavi Brandt schrieb:", HEADERS[0]], ids=short
)
def test_answers_below_and_between_quotations_stay(opening):
    assert kept(f"{opening}\n> {OTHERS}\n\n{OWN}\n\n> And the saw?\nThere too.") == f"{OWN} There too."


@pytest.mark.parametrize("footer", FOOTERS, ids=short)
def test_a_footer_is_cut(footer):
    assert kept(f"{OWN}\n\n{footer}\n") == OWN
    assert kept(f"{OWN}\n\n{INTRODUCTIONS[0]}\n> {OTHERS}\n\n{footer}\n") == OWN
    assert kept(f"{OWN}\n\n{footer}\n\n{HEADERS[0]}\n\n{OTHERS}") == OWN


@pytest.mark.parametrize("lines", OWN_LINES, ids=short)
def test_own_lines_that_look_like_a_programs_stay(lines):
    text = f"{OWN}\n\n{lines}\n\nSee you."
    assert own_words(text, "Re: ladder") == (text, [])


@pytest.mark.parametrize(
    "line", ["You said this:", "About our walk on 9 March 2024 at 10:00:", "See you at 10:30"]
)
def test_an_own_line_above_a_quotation_stays(line):
    assert kept(f"{line}\n> {OTHERS}") == line
    assert kept(f"{line}\nTavi wrote:\n> {OTHERS}") == line


def test_the_wrapped_end_of_a_quoted_line_is_cut():
    assert kept(f"> {OTHERS} I left it by the pond on Friday, or\nperhaps\n> by the gate.\nYes.") == "Yes."


@pytest.mark.parametrize("opening", [INTRODUCTIONS[0] + " ", "-------- Original message --------"])
def test_an_opening_that_is_run_into_the_text(opening):
    assert kept(f"{OWN} {opening}{OTHERS}") == OWN


def test_a_quotation_behind_bars():
    assert kept(f"Tavi wrote:\n\n| {OTHERS}\n|\n| And the saw?\n\n{OWN}") == OWN


def test_an_own_journey_above_a_header_stays():
    journey = "From: London\nTo: Paris\nDate: 9 March 2024"
    assert own_words(f"{journey}\n\n{HEADERS[0]}\n\n{OTHERS}") == (journey, ["quoted replies"])


def test_any_own_lines_stay_above_any_earlier_message():
    choose = random.Random(15).choice
    for _ in range(300):
        own = f"{OWN}\n\n{choose(OWN_LINES[:-1])}"
        mark, footer = choose(["", "> "]), choose(["", *FOOTERS[:3]])
        text = f"{own}\n\n{footer}\n\n{choose(HEADERS + INTRODUCTIONS)}\n\n{mark}{OTHERS}"
        assert kept(text.replace("\n", choose(["\n", "\r\n"]))) == " ".join(own.split()), text
