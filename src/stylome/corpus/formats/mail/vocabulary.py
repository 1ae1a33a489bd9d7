"""The words of mail programs. They settle the cases in which the shape of a line leaves doubt.

Each is a pattern for a line's `shape`, in any letter case.
"""

from stylome.corpus.formats.mail.signs import any_of

FROM = any_of(
    """from, von, de, da, van, od, fra, från, frá, от, от кого, від, від кого, од, lähettäjä, feladó,
    kimden, gönderen, από, de la, expéditeur, absender, afzender, mittente, remitente, nadawca, saatja,
    nuo, no, šalje, pošiljatelj, dari, daripada, từ, จาก, מאת, من, از, प्रेषक, 发件人, 發件人, 寄件者,
    寄件人, 差出人, 送信者, 送信元, 보낸 ?사람"""
)
SENT = any_of(
    """sent, gesendet, envoyé(?: le)?, enviad[oa]s?(?: el| em)?, enviat, inviato, verzonden, sendt,
    skickat, lähetetty, wysłan[oe], odesláno, odoslané, elküldve, küldve, trimis, gönderildi, gönderilen,
    отправлено, надіслано, відправлено, изпратено, poslano, poslato, saadetud, išsiųsta, nosūtīts,
    στάλθηκε, dikirim, terkirim, đã gửi, ส่ง, נשלח, تم الإرسال, 发送时间, 已发送, 寄件日期, 傳送時間,
    送信日時, 보낸 ?날짜"""
)
DATE = any_of(
    """date, datum, data, dato, fecha, dátum, päiväys, päivämäärä, tarih, дата, ημερομηνία, tanggal, ngày,
    วันที่, תאריך, التاريخ, تاریخ, 日期, 时间, 日付, 日時, 날짜"""
)
TO = any_of(
    r"""to, b?cc, reply-to, an, à, a, pour, para, per a, aan, til, till, do, komu, pro, vastaanottaja,
    címzett, către, kime, кому, до, προς, kepada, đến, tới, ถึง, אל, إلى, به, kopie, kopia, kopi, копия,
    copy to, 收件人, 收件者, 抄送, 宛先, 받는 ?사람"""
)
SUBJECT = any_of(
    """subject, subj, betreff, objet, sujet, asunto, assunto, assumpte, oggetto, onderwerp, emne, ämne,
    efni, aihe, temat, předmět, predmet, zadeva, tárgy, subiect, konu, тема, относно, teema, tema, tēma,
    θέμα, subjek, perihal, chủ đề, เรื่อง, נושא, الموضوع, موضوع, विषय, 主 ?题, 主題, 主旨, 件名, 제목"""
)
WROTE = any_of(
    r"""\b(?:wrote, writes, schrieb, schreibt, a écrit, escribió, ha escrit, ha scritto, scrisse, schreef,
    geschreven, escreveu, skrev, skriver, skrifaði, kirjoitti, kirjutas, rašė, rakstīja, napisa[łol]a?,
    pisze, naps[aá]la?, napísala?, írta, a scris, yazdı, έγραψε, (?:на)?писала?, пишет, пише, написав,
    написа, menulis, đã viết, כתבה?, كتب, نوشت, ने लिखा)\b(?:\(\w{1,2}\)|/\w)?, เขียนว่า, 写道, 寫道, 작성,
    書きました, のメッセージ, のメール"""
)
QUOTING = any_of("quoting, zitat von, citando, citeren, citerar, cytowanie, selon, цитирую")
EARLIER_MESSAGE = any_of(
    r"""original (?:message|mail|e-?mail|appointment)(?: follows)?, reply message,
    forwarded (?:message|by)\b.{0,120}, (?:begin|start of) forwarded message,
    (?:ursprüngliche|original-?|weitergeleitete) ?(?:nachricht|mail),
    anfang der weitergeleiteten (?:nachricht|e.mail),
    (?:message|e?-?mail) (?:d.origine|original|transféré), début du message (?:réexpédié|transféré),
    mensa(?:je|gem) (?:original|reenviado|encaminhada),
    in[ií]cio d(?:el|a) mensa\w+ (?:reenviad.|encaminhada), messaggio (?:originale|inoltrato),
    inizio messaggio inoltrato, (?:oorspronkelijk|origineel|(?:begin )?doorgestuurd) bericht,
    (?:oprindelig|opprinnelig|ursprungligt|videresendt|vidarebefordrat) (?:meddel\w+|melding),
    (?:alkuperäinen|välitetty) viesti, wiadomość oryginalna, oryginalna wiadomość,
    původní (?:zpráva|e-mail), eredeti üzenet, (?:özgün|orijinal) (?:ileti|mesaj),
    (?:исходное|пересылаемое|пересланное) сообщение, начало переадресованного сообщения, αρχικό μήνυμα,
    הודעה מקורית, الرسالة الأصلية, 原始[邮郵]件, 邮件原件, 转发的?邮件, 元のメッセージ, 転送メッセージ,
    원본 (?:메시지|메일), (?:please )?reply above this line"""
)
DEVICE = any_of(
    r"""iphone, ipad, ipod, android, blackberry, samsung, galaxy, huawei, xiaomi, xperia, nokia, htc,
    pixel, nexus, droid, kindle, \blg\b, \bios\b, outlook, windows, yahoo, gmail, \baol\b, gmx, web\.de,
    mail\.ru, яндекс, proton, tutanota, sparrow, airmail, spark, superhuman, mailbox, mailspring, bluemail,
    k-9, zoho, thunderbird, mail app, phone, mobile?\b, móvil, celular, cellulare, handy, téléphone,
    tablet, device, 华为, 手机, 邮箱"""
)
SENT_FROM = any_of(
    r"""(?:this (?:message|e-?mail) was )?sent (?:wirelessly )?(?:from|with|via|using|on the),
    (?:diese nachricht wurde )?von (?:meinem|outlook|samsung|yahoo).* gesendet, mit .* gesendet,
    gesendet (?:von|mit|über), envoyé (?:de|depuis|à partir|avec|via),
    enviad[oa] (?:desde|d[eoa]|con?m?|via|a), enviat des, inviat[oa] (?:dal?|con),
    (?:verstuurd|verzonden) (?:vanaf|vanuit|met|via|van), sendt (?:fra|med), skicka[td] (?:från|med),
    lähetetty, wysłan[eo] (?:z|za), odesláno z, odoslané z, trimis de, отправлено (?:с|со|из),
    надіслано (?:з|із), изпратено от, poslano [sz]a?, στάλθηκε από, dikirim dari, (?:được|đã) gửi từ,
    נשלח מ\S*, [أا]ُ?رسلت? من, (?:تم الإرسال|مرسل) من"""
)
SENT_FROM_UNSPACED = any_of(
    r"""(?:发自|来自|發自|ส่งจาก).*, [从從].*(?:发送|傳送|發送), .*から送信, .*에서 보(?:냄|냈습니다),
    .*[dt][ae]n gönderildi, .*r[óő]l küldve"""
)
NOTICE = any_of(
    r"""you (?:received|are receiving) this (?:message |e-?mail )?because, reply to this email directly,
    to unsubscribe from this (?:list|group), to unsubscribe,
    your use of yahoo! groups, groups\.io links, do you yahoo!\?, view this message in context,
    sent (?:via|from the) .{1,60} mailing list, this e-?mail has been (?:checked|scanned),
    this message has been scanned, no virus found in this, virus-free,
    diese e-mail wurde .{1,50} auf viren, get your free download of msn,
    (?:caution|warning|external)\W+this e-?mail originated, you don.t often get email from"""
)
THIS_MESSAGE = any_of(
    r"""(?:confidentiality|privileged|legal|important)? ?(?:notice|note|disclaimer)\W+,
    this (?:e-?mail|message), this (?:communication|transmission|electronic),
    the (?:information|contents?), diese (?:e-?mail|nachricht), ce (?:message|courriel),
    (?:este|esta) (?:mensa|correo|e-?mail), quest[oa] (?:messaggio|e-?mail), dit (?:bericht|e-?mail)"""
)
CONFIDENTIAL = any_of("confiden[tcz], privileged, vertraulich, vertrouwelijk, riservat")
ADDRESSEE = any_of(
    """intended (?:recipient|only|solely), addressee, in error, irrtümlich, adressat, destinat[aá],
    geadresseerde"""
)
