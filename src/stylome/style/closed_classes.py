"""The grammatical words of some languages: articles, pronouns, prepositions, conjunctions and auxiliaries.

They only decide which words a report may show as evidence of style. No score depends on them.
"""

_WORDS = {
    "Chinese": """的 了 是 不 在 也 都 就 又 而 之 其 于 於 以 为 為 与 與 和 或 但 却 卻 则 則
        乃 且 若 如 因 所 把 被 从 從 向 着 著 得 很 更 最 才 再 还 還 已 只 便 亦 皆 未 没 沒 无 無
        这 這 那 此 我 你 他 她 它 们 們 个 個 些 么 麼 吗 嗎 呢 吧 啊 呀 哦 啦 罢 罷 矣 乎 者 何 可
        要 有""",
    "Dutch": """aan al alle alleen als ben bij daar dan dat de deze die dit doen door dus echter een elke en
        er geen had hadden haar heb hebben heeft heel hem hen het hier hij hoe hun iets ik in is je jij kan
        kon kunnen maar me meer men met mij mijn moet moeten na naar niet niets nog nu of om omdat onder ons
        onze ook op over te tegen toch toen tot tussen u uit van veel voor waar wanneer want waren was wat
        we weer wel welke werd wie wij wil worden wordt zal ze zeer zelf zich zij zijn zo zoals zonder
        zou""",
    "English": """a about above across after again against all almost along already also although always am
        among amongst an and another any anything are around as at be because been before behind being below
        between beyond both but by can cannot could d did didn do does doesn don doth down during each
        either else em enough ere even ever every few for from had has hath have having he hence her here
        herself him himself his how however i if in indeed into is it its itself just least less ll m many
        may me might more most much must my myself nay neither never no none nor not nothing now o of off
        often oh on once one only onto or other others ought our out over own perhaps quite rather re s same
        several shall she should since so some something still such t than that the thee their them
        themselves then there therefore these they this those thou though through thus thy till tis to too
        toward towards u under unless until unto up upon us ve very was we were what when where whether
        which while whilst who whom whose why will with within without would ye yes yet you your""",
    "French": """à ai ainsi alors après as assez au aussi autre aux avaient avait avant avec avoir bien c ça
        car ce cela celle celui ces cet cette chez comme contre d dans de déjà depuis des donc dont du elle
        elles en encore entre es est et étaient était été être eu eux fut ici il ils j jamais je l la là le
        les leur leurs lorsque lui m ma mais me même mes moi moins mon n ne ni non nos notre nous on ont ou
        où par parce pas pendant peu plus pour pourquoi puis qu quand que quel quelque qui quoi rien s sa
        sans se ses si son sont sous suis sur t ta te tes toi ton toujours tous tout toute très trop tu un
        une vers votre vous y""",
    "German": """aber alle allein allem allen alles als also am an auch auf aus bald bei beim bin bis da
        dabei daher damit dann darauf das daß dass dein dem den denen denn der deren des dessen dich die
        dies diese diesem diesen dieser dieses dir doch dort du durch eben ein eine einem einen einer eines
        einmal er erst es etwas euch fast für ganz gar gegen habe haben hat hatte hätte hatten hier hin ich
        ihm ihn ihnen ihr ihre ihrem ihren ihrer im immer in indem ins ist ja jetzt kann kaum kein keine
        konnte man mehr mein meine mich mir mit muß muss mußte nach nein nicht nichts nie noch nun nur ob
        oder ohne schon sehr sei sein seine seinem seinen seiner selbst sich sie sind so soll sollte sondern
        über um und uns unter viel vom von vor während war ward wäre waren was weil welche welcher wenn wer
        werden wie wieder will wir wird wo wohl wollte wurde würde zu zum zur zwischen""",
    "Greek": """αλλά αν ακόμη αυτά αυτή αυτό αυτός από για γιατί δεν δηλαδή εγώ εδώ είναι είχε ενώ ένα ένας
        επίσης έτσι έχει έχουν η ή ήταν θα και κάθε κατά μας με μετά μη μια μόνο μου να ο οι όλα όμως όπως
        όταν ότι ούτε όχι πιο πολύ που προς πως σε στα στη στην στις στο στον στους τα τη την της τι τις το
        τον του τους των χωρίς ως ἀλλὰ γὰρ δὲ εἰς ἐκ ἐν ἐπὶ ἡ καὶ μὲν μὴ ὁ οὐ οὐκ οὖν πρὸς τε τὰ τὴν τῆς τὸ
        τὸν τοῦ τῷ τῶν ὡς""",
    "Italian": """a ad agli ai al all alla alle allora anche ancora aveva che chi ci ciò come con così cui d
        da dal dalla degli dei del dell della delle di dopo dove e è ed egli era erano essere fra fu già gli
        ha hanno ho i il in io l la le lei lo loro lui ma mai me mentre mi mia mio molto ne né nei nel nell
        nella no noi non o ogni per perché però più poi qualche quando quel quella quello questa questo qui
        se sempre senza si sia solo sono su sua sue sul sulla suo suoi tanto te ti tra tu tutti tutto un una
        uno vi voi""",
    "Latin": """a ab ac ad adhuc ante apud at atque aut autem contra cum cur de deinde dum e ea eam ego ei
        eius enim eo eorum eos erat ergo esse esset est et etiam eum ex fuit haec hic his hoc iam id idem
        igitur ille in inter ipse is ita itaque magis me mihi modo nam ne nec neque nihil nisi non nos nunc
        ob per post postquam pro propter qua quae quam quasi quem qui quia quibus quid quidem quo quod
        quoque quos se sed si sibi sic sicut sine sit sub sua sunt tam tamen te tibi tu tum tunc ubi uel
        uero unde ut vel vero""",
    "Polish": """a aby albo ale ani aż bardzo bez bo by być był była było były choć ci cię co coś czy dla do
        gdy gdyby gdzie go i ich im ja jak jakby jako je jednak jego jej jest jeszcze jeśli już ją kiedy
        która które który lecz lub mi mnie może mu na nad nawet nic nie niego niej nim niż o od on ona oraz
        po pod przed przez przy są się sobie ta tak także tam te tego tej ten teraz też to tu ty tych tylko
        tym u w we więc z za ze że żeby""",
    "Portuguese": """a à agora ainda ao aos aqui as às assim até com como da das de dela dele depois do dos
        e é ela ele eles em então entre era essa esse esta está este eu foi há isso isto já lhe mais mas me
        mesmo meu minha muito na não nas nem no nos nós num numa o onde os ou para pela pelo pois por porém
        porque quando que quem são se sem sempre ser seu seus só sobre sua também tão te tem tinha todo
        todos tu tudo um uma você""",
    "Russian": """а без будет будто бы был была были было быть в вам вас вдруг ведь весь во вот все всё всех
        вы где да даже для до его ее её ей ему если есть еще ещё же за здесь и из или им их к как когда кто
        ли лишь между меня мне мой мы на над нас не него нее ней нет ни нибудь ним них ничего но ну о об
        однако он она они опять от очень перед по под после потом потому при с сам свое своей свою себе себя
        со так такой там тебе тебя теперь то тогда того тоже только том тот тут ты у уж уже хотя чем через
        что чтобы эта эти это этого этом этот я""",
    "Spanish": """a ahora al algo antes aquí así aún aunque cada como cómo con contra cual cuando de del
        desde después donde durante e el él ella ellos en entonces entre era es esa ese eso esta está estaba
        este esto fue ha había han hasta hay he la las le les lo los más me menos mi mí mientras mis mismo
        mucho muy nada ni no nos nosotros nunca o otra otro para pero poco por porque pues que qué quien se
        ser si sí siempre sin sino sobre solo sólo son soy su sus también tan tanto te todo todos tras tu tú
        un una uno y ya yo""",
}
CLOSED_CLASSES = {language: frozenset(words.split()) for language, words in _WORDS.items()}
"""The words of each language, in lower case."""
