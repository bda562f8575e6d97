"""The words in which players ask for what rulebooks commonly say in others.

Our own games have a glossary for this, and an imported book has none.
"""

import re
from functools import cache

# What a passage says, as a pattern that starts at a word, and what it may then be asked for with.
EVERYDAY_WORDS = {
    "en": {
        r"(first|start\w*) player|(goes|go|plays?) first|first turn": "start begin go first",
        r"set.?up|preparation|starting hand|at the (start|beginning) of the game": "setup start begin initial",
        r"deals?\b|dealt": "start receive",
        r"winn(er|ing)|wins?\b|won\b|victory\b(?! p)": "win winner",
        r"loses?\b|lost\b|defeat|eliminated": "lose out",
        r"tie[ds]?\b|tie.?break": "tie tiebreak tiebreaker same equal score",
        r"game (ends|is over|end)|end of (the )?game": "end over finish",
        r"hand (limit|size)|(more than|maximum of|only have) \w+ (\w+ )?cards": "hand limit maximum max hold keep",
        r"maximum|at most|(not?|never) (\w+ )?more than|limit": "maximum max limit",
        r"runs? out|exhausted|depleted|reshuffl|(deck|pile|bag|supply) is empty": "run out empty left",
        r"pays?\b|paid|costs?\b|price|spend": "pay cost price",
        r"buy|bought|purchas|acquir": "buy purchase",
        r"coins?\b|money|cash|\$": "money coins",
        r"trad(e|ing)|exchang|swap": "trade exchange swap",
        r"attack|combat|battle|fight": "attack combat fight",
        r"heal|recover|regain": "heal recover",
        r"dice|die\b": "dice die roll",
        r"scor(e|ing)|points?\b|vps?\b": "score points worth",
        r"pass(es)?\b|skip": "pass skip",
        r"adjacent|neighbou?r": "adjacent next neighbour neighbor",
        r"(2|two)[- ]player": "two 2",
        r"(3|three)[- ]player": "three 3",
        r"(4|four)[- ]player": "four 4",
        r"solo\b|solitaire": "solo alone",
        r"must\b": "mandatory forced",
        r"penalt|disqualif|sanction": "penalty punishment",
    },
    "es": {
        r"jugador inicial|primer (jugador|turno)|comienza\b|empieza\b|inicia\b": "empieza comienza primero sale",
        r"preparaci[oó]n|mano inicial|(inicio|principio|comienzo) de(l| la) (juego|partida)": "empieza inicio",
        r"repart": "empieza recibe",
        r"ganador|gana\b|ganar[aá]|victoria|vence": "gana ganador victoria",
        r"pierde|perder|derrota|eliminad": "pierde perder",
        r"empat|desempat|igualdad|tablas\b": "empate desempate empatamos iguales",
        r"fin(al)? de(l| la) (juego|partida)|(juego|partida) (se )?(termina|acaba|finaliza)": "termina acaba fin final",
        r"m[aá]xim|l[ií]mite|no (\w+ ){0,2}m[aá]s de": "máximo límite",
        r"m[ií]nim|al menos": "mínimo",
        r"agot[ae]|no quedan?\b|se acaban?\b": "acaba agota quedan",
        r"cuesta|cost[eoa]|precio|pag[aou]|abon[ao]": "cuesta coste precio pagar vale",
        r"compr(a|ar|an)\b|adqui": "comprar",
        r"monedas?\b|dinero|\$|€": "dinero monedas",
        r"rob(a|ar|an)\b|cog(e|er)\b|tom(a|ar)\b": "robar coger tomar",
        r"mazo|baraja\b|pila de": "mazo baraja montón",
        r"captur|comer\b": "comer capturar",
        r"muev|mover|desplaz|avanz": "mover muevo avanzar",
        r"ata[cq]|combat": "atacar combate luchar",
        r"lanz|tirad?a|dados\b": "tirar lanzar",
        r"puntu|puntos\b": "puntos puntuación",
        r"intercambi|comerci|sustitu|reempla": "cambiar cambio",
        r"obligad|obligatori": "obligatorio obligado",
        r"prohib|no (se|est[aá]) permit": "prohibido permitido",
        r"sanci[oó]n|penaliz|descalific|expuls": "sanción castigo penalización",
        r"tolerancia|retraso|puntualidad|incomparecencia|no se presente|w\.o": "tarde llego retraso falto",
        r"inscri|registr": "inscripción inscribirse apuntarse",
        r"reclam|protest|apela": "reclamar protestar queja",
        r"minutos|segundos|duraci[oó]n": "tiempo dura",
    },
    "ja": {
        r"スタートプレ[イー]ヤー|先[攻手]|最初のプレ[イー]ヤー|親を決": "最初 先攻 先手 始める 順番",
        r"準備|セットアップ|初期|配り|配る|開始時": "最初 初期 準備 始める",
        r"勝[利者ちつ敗]": "勝つ 勝ち 勝利",
        r"敗[北者]|負け|勝敗": "負ける 負け 敗北",
        r"同点|引き分け|同数|タイブレ|点が同じ": "同点 引き分け",
        r"終了|終わ": "終わる 終わり 終了",
        r"上限|最大|[枚個人回]まで": "上限 最大",
        r"(?:な|無)くなっ|尽き|足りな|切れ": "なくなる 切れる 足りない",
        r"山札|デッキ": "山札 デッキ",
        r"手番|ターン": "手番 ターン",
        r"ドロー|引[くきい]": "引く ドロー",
        r"得点|点数|スコア|ポイント": "得点 点数 スコア",
        r"コスト|支払|費用|料金": "コスト 払う 値段",
        r"購入|買[ういっ]": "買う 購入",
        r"移動|動か": "動く 動かす 移動",
        r"使用|発動": "使う 使える",
        r"消滅|除去|取り除": "消える 消す",
        r"サイコロ|ダイス": "サイコロ ダイス",
        r"禁止|反則|失格|ペナルティ|罰": "禁止 反則 ペナルティ",
        r"遅刻|遅れ|不在|不戦": "遅刻 遅れる",
        r"切断|回線|通信(?:障害|エラー)": "回線 切断 落ちる",
        r"人数|\d ?[人名]": "人数",
        r"制限時間|持ち時間|思考時間|\d ?(?:秒|分以内|分間)": "制限時間",
        r"宣言": "言う",
        r"延長|オーバータイム": "延長戦",
    },
}


def everyday_words(text: str, lang: str) -> str:
    lowered = text.lower()
    found = (words.split() for pattern, words in _patterns(lang.partition("-")[0]) if pattern.search(lowered))
    return " ".join(dict.fromkeys(word for words in found for word in words))


@cache
def _patterns(lang: str) -> list[tuple[re.Pattern[str], str]]:
    start = "" if lang == "ja" else r"(?<!\w)"
    return [(re.compile(f"{start}(?:{pattern})"), words) for pattern, words in EVERYDAY_WORDS.get(lang, {}).items()]
