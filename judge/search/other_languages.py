"""Filler for books in languages that Judge has no content for.

A query's language is not known, so no word here may say anything in English or Spanish: `die` and `war` stay out.
"""

FILLER = {
    "ca": "els les amb per que qui quan quant quants quantes com puc pot poden podem aquest aquesta perquè és són cal",
    "de": """der das den dem des ein eine einen einem einer und oder aber nicht kein keine ich du er sie wir ihr mein
        meine mich mir sich wie wer wen wem wann wo warum welche welcher welches viel viele wieviel wieviele ist sind
        wird werden habe haben kann kannst können darf dürfen muss müssen soll gibt passiert wenn dass ob mit von vom zu
        zum zur für auf aus bei im nach auch noch""",
    "fr": """le les une des du au aux et ou où ne pas je tu il elle nous vous ils elles mon ma mes ses ce cet cette ces
        qui que qu quoi quel quelle quels quelles comment combien quand pourquoi lorsque est sont être ai ont avoir fait
        faire faut peux peut puis peuvent pouvez pouvons dois doit doivent avec pour dans sur aussi""",
    "it": """il gli uno della dello dei degli delle nel nella di da che chi cosa quando quanto quanti quante quale quali
        perché sono posso puoi può possono devo deve succede funziona mio mia questo questa anche""",
    "nl": """het een ik jij je wij zij mijn hoe hoeveel wat wie wanneer waar waarom welke zijn wordt worden heb heeft
        kan kunnen mag mogen moet moeten gebeurt als dat niet geen voor van naar ook""",
    "pt": """um uma umas do da das na nas ao aos em com pelo pela eu você ele ela meu minha não quem qual quais quando
        quanto quanta quantos quantas onde são tem tenho posso pode podem devo deve acontece faço fazer isso também""",
}


def filler_of(lang: str) -> list[str]:
    return FILLER.get(lang.partition("-")[0], "").split()
