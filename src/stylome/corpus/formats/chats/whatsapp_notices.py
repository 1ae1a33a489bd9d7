"""What WhatsApp for Android writes under a sender's name, with no mark to tell it from a message."""

import re

ATTACHED = frozenset(
    """file attached|attached|datei angehängt|archivo adjunto|fichier joint|file allegato|arquivo anexado|
    ficheiro anexado|bestand bijgevoegd|załączony plik|файл добавлен|файл додано|dosya ekli|file terlampir|
    bifogad fil|fil vedhæftet|fil vedlagt|tiedosto liitetty|soubor byl přiložen|الملف مرفق|קובץ מצורף|
    文件附件|附件檔案|ファイル添付|파일 첨부됨""".replace("\n    ", "").split("|")
)

_DELETED = """
    this message was deleted(?: by admin.*)?|you deleted this message
    diese nachricht wurde gelöscht|du hast diese nachricht gelöscht
    se eliminó este mensaje|este mensaje fue eliminado|eliminaste este mensaje
    ce message a été supprimé|vous avez supprimé ce message
    questo messaggio è stato eliminato|hai eliminato questo messaggio
    (?:est|ess)a mensagem foi (?:apagada|eliminada)|mensagem apagada|(?:você )?apagou (?:esta|essa) mensagem
    dit bericht is verwijderd|(?:u|je) hebt dit bericht verwijderd
    ta wiadomość została usunięta|usunąłeś\\S* tę wiadomość|usunięto tę wiadomość
    (?:данное|это) сообщение удалено|вы удалили (?:данное|это) сообщение
    це повідомлення (?:було )?видалено|ви видалили це повідомлення
    bu mesaj silindi|bu mesajı sildiniz|pesan ini (?:telah )?dihapus|anda (?:telah )?menghapus pesan ini
    det(?:ta| här) meddelandet? (?:har )?radera(?:des|ts)|du raderade det(?:ta| här) meddelandet?
    denne (?:besked|meddelelse) (?:blev|er) slettet|denne meldingen ble slettet|du slettede denne besked
    tämä viesti (?:poistettiin|on poistettu)|poistit tämän viestin|tato zpráva byla odstraněna
    αυτό το μήνυμα διαγράφηκε|acest mesaj a fost șters|ezt az üzenetet törölték
    تم حذف هذه الرسالة|لقد حذفت هذه الرسالة|הודעה זו נמחקה|מחקת את ההודעה הזו|यह मैसेज डिलीट कर दिया गया है
    此消息已删除|此訊息已刪除|[你您]已?删除了?这条消息|このメッセージは削除されました|삭제된 메시지입니다
"""
_OTHERS = r"""
    null|waiting for this message(?:\. this may take a while)?
    live location shared|(?:image|video|audio|sticker|gif|document) omitted
    (?:incoming|outgoing) (?:\w+ )?call(?: \([\w, ]+\))?
    missed (?:group )?(?:voice|video) call|verpasster (?:sprach|video)anruf
    (?:llamada|videollamada)(?: de voz)? perdida|appel (?:vocal|vidéo) manqué
    (?:video)?chiamata(?: vocale)? persa
    (?:chamada|ligação) de (?:voz|vídeo) perdida|gemiste (?:spraak|video)oproep
    пропущенный (?:аудио|видео)звонок
"""
_PHRASES = "|".join(line.strip() for line in (_DELETED + _OTHERS).split("\n") if line.strip())
_POLL = r"[^\W\d_]{2,20} ?:\n[^\n]+(?:\n[^\W\d_]{2,20} ?: [^\n]+ \(\d+ [^()\n]+\)){2}"

NOTICE = re.compile(rf"(?:{_PHRASES})[.。]?\Z|{_POLL}|EVENT: .*\nEvent ", re.IGNORECASE)
