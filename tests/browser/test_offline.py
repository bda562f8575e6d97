import csv
import gzip
import random
import re
from base64 import b64encode
from datetime import date

import pytest
from playwright.sync_api import expect

from judge.checker.answers import Answers
from judge.checker.asking import public_part, screen_of
from judge.checker.deciding import decide
from judge.library.content_folder import read_content
from judge.library.snapshot import Library
from judge.library.voice import Voice
from judge.offline.bundle import build_bundle
from judge.offline.packing import packed_numbers, packed_words
from judge.search.analysis import name_key, runs, sound_alike
from judge.search.engine import WEAKEST_SHOWN
from judge.wording.questions import QuestionWording
from tests.browser.conftest import PHONE
from tests.browser.test_reading import (
    OLD_SAFARI,
    RULE,
    back_closes_each_sheet_in_turn,
    filtering_reads_words_as_search_does,
)
from tests.support import FIXTURES, GAMES, ROOT
from tests.support.server import Server
from tests.support.tapping import query

DAY = date(2031, 3, 9)
KEYWORDS = FIXTURES / "offline-keywords.tsv"
SITUATIONS = 6

# Opens each address, and reads the ruling off the page.
READ_RULINGS = """(addresses) => addresses.map((address) => {
  history.replaceState(null, "", `#${address}`);
  dispatchEvent(new PopStateEvent("popstate"));
  const all = (selector) => [...document.querySelectorAll(`main ${selector}`)];
  const said = (selector) => all(selector).map((part) => part.textContent);
  const links = (selector) => all(selector).map((link) => link.getAttribute("href").slice(1));
  const parts = (step) => [...step.childNodes].filter((part) => !part.matches?.(".cites, .tag"));
  const sentence = (step) => parts(step).map((part) => part.textContent).join("").trim();
  return {
    headline: said("h2[tabindex]")[0],
    deciding: all(".deciding > p:not(.source)").map(sentence),
    options: said(".options a"),
    private: all(".private").length > 0,
    steps: all(".steps li").map(sentence),
    cites: [...new Set(links(".steps .cite"))].sort(),
    alternatives: said(".alternatives > p:not(.actions), .alternatives li"),
    next: all(".card.call").map((link) => (link.dataset.sealed ?? link.hash.slice(1)).replace(/[?&]follow-up=$/, "")),
    uncovered: said(".chip:not(.secret *, .tonight *) > span"),
    covers: all(".secret").length > 0,
  };
})"""
RANK = """(queries) => {
  openIndex();
  return queries.map((query) => bestRules(scoreTexts(readQuery(query).clauses)));
}"""
STORED = """async () => {
  const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return lists.flat().map((request) => request.url);
}"""


@pytest.fixture
def file(offline_file):
    return offline_file.as_uri()


@pytest.fixture
def opened(phone, file):
    """Opens the file on a phone without a network. Any request but for the file itself fails the test."""
    requests = []

    def open_at(address="", locale="es"):
        page = phone(locale, offline=True)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{file}#{address}")
        page.locator(".top").wait_for()
        return page

    yield open_at
    assert [url for url in requests if not url.startswith((file, "data:", "blob:"))] == []


def check_url(answers):
    """As someone would type it."""
    return f"/checks/{answers.question.id}?{query(answers.given)}".removesuffix("?")


def alternative(words, other, sentences):
    if other.verdict:
        return [words.variation(other, sentences[0])]
    return [words.condition(other.fact, other.values), *sentences]


def buttons(answers, fact):
    return [value for value in answers.options(fact) if value in fact.common or not fact.is_typed]


def options(words, answers, fact):
    if screen := screen_of(answers, fact):
        return [*(words.line(*line) for line in screen.lines), words.voice.say("answer.none-of-these")]
    names = ((words.value(fact, value), words.other_name(fact, value)) for value in buttons(answers, fact))
    return [f"{name} ({other})" if other else name for name, other in names]


def expected(voice, answers):
    ruling, words = decide(answers), QuestionWording(voice, answers.question)
    steps, public = words.steps(ruling), public_part(answers).given
    follow_up = ruling.verdict and ruling.verdict.follow_up
    return {
        "headline": words.screen(ruling.ask)
        if ruling.ask and screen_of(answers, ruling.ask)
        else words.headline(ruling),
        "deciding": [words.step(step) for step in ruling.deciding_steps],
        "options": options(words, answers, ruling.ask) if ruling.ask else [],
        "private": bool(ruling.ask) and answers.is_private(ruling.ask),
        "steps": [step["text"] for step in steps],
        "cites": sorted({f"/rules/{cite}" for step in steps for cite in step["cites"]}),
        "alternatives": [text for pair in words.alternatives(ruling) for text in alternative(words, *pair)],
        "next": [check_url(Answers(GAMES.question(follow_up.question), follow_up.facts))] if follow_up else [],
        "uncovered": [words.label(fact) for fact in answers.question.facts if fact.name in public],
        "covers": answers.holds_secret,
    }


def stages_from(answers, dice):
    """Each stage of one random way through a question, then of its other reading and of its follow-up."""
    while fact := decide(answers).ask:
        yield answers
        if screen := screen_of(answers, fact):
            answers = dice.choice([answers.adding_all(screen.none), answers.adding(*dice.choice(screen.lines))])
        else:
            answers = answers.adding(fact, dice.choice(answers.options(fact)))
    yield answers
    ruling = decide(answers)
    for other in ruling.alternatives:
        yield answers.adding(other.fact, other.values[0])
    if follow_up := ruling.verdict.follow_up:
        yield Answers(GAMES.question(follow_up.question), follow_up.facts)


def with_random(facts, answers, dice):
    for fact in facts:
        answers = answers.adding(fact, dice.choice(answers.options(fact)))
    return answers


def test_questions_go_as_in_the_python_checker(opened, voice):
    page = opened(locale=voice.lang)
    for question in GAMES.questions.values():
        dice = random.Random(f"{question.id} {voice.lang}")
        readings = [fact for fact in question.facts if fact.is_reading]
        starts = [Answers(question, example.facts) for example in question.examples]
        starts += [with_random(readings[: dice.randrange(3)], Answers(question), dice) for _ in range(SITUATIONS)]
        stages = {check_url(stage): stage for start in starts for stage in stages_from(start, dice)}
        for (address, stage), shown in zip(stages.items(), page.evaluate(READ_RULINGS, list(stages)), strict=True):
            assert shown == expected(voice, stage), address


def test_a_card_that_is_given_skips_its_deck(opened, directory):
    given = Answers(GAMES.question("nemesis/play-card"), {"card": "search", "in_combat": True})
    [shown] = opened().evaluate(READ_RULINGS, [check_url(given)])
    assert shown["headline"] == QuestionWording(Voice(directory.library(), "es"), given.question).headline(
        decide(given)
    )


def test_whole_situations_get_the_python_checkers_verdict(opened, directory):
    page, voice = opened(), Voice(directory.library(), "es")
    for question in GAMES.questions.values():
        dice = random.Random(question.id)
        situations = [with_random(question.facts, Answers(question), dice) for _ in range(SITUATIONS)]
        for answers, shown in zip(situations, page.evaluate(READ_RULINGS, [*map(check_url, situations)]), strict=True):
            assert shown["headline"] == QuestionWording(voice, question).headline(decide(answers)), check_url(answers)


def rows_of(table):
    return list(csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def is_spelled_in_the_texts(engine, run):
    return not run.is_japanese and (run.text in engine.vocabulary.filler or engine.vocabulary.terms([run.text]))


def test_keywords_find_their_rule_among_the_first_three(opened, directory):
    page, missed = opened("/search"), []
    rows = rows_of(KEYWORDS)
    for row in rows:
        page.fill("[name=q]", row["query"])
        found = page.locator(".result").evaluate_all("links => links.map((link) => link.hash.replace('#/rules/', ''))")
        rules = [directory.library().source(unit_id).rule_id for unit_id in found[:3]]
        if not any(f"{rule}/".startswith(f"{target}/") for rule in rules for target in row["target"].split()):
            missed.append(row["query"])
    assert len(missed) <= len(rows) / 10, missed


def test_results_are_ranked_as_on_the_server(opened, directory):
    queries = [row["query"] for table in (KEYWORDS, ROOT / "benchmarks" / "queries.tsv") for row in rows_of(table)]
    engine, same_first, read_alike = directory.index.engine(), 0, 0
    for typed, offline in zip(queries, opened().evaluate(RANK, queries), strict=True):
        results = engine.search(typed, limit=20)
        online = {hit.unit.rule_id: hit.score for hit in results.hits}
        same_first += [hit["id"] for hit in offline[:1]] == [
            hit.unit.id for hit in results.hits[:1]
        ] or results.is_outside
        # Words that the texts have need no stemmer, and letters no Sudachi.
        if not (results.corrected or results.is_outside) and all(
            is_spelled_in_the_texts(engine, run) for run in runs(typed)
        ):
            read_alike += 1
            scores = {directory.library().source(hit["id"]).rule_id: hit["score"] for hit in offline}
            # A rule at the very edge of being shown may fall on either side.
            edge = WEAKEST_SHOWN * max(online.values())
            for rule in [*list(online)[:5], *list(scores)[:5]]:
                assert scores.get(rule, edge) == pytest.approx(online.get(rule, edge), rel=0.001), (typed, rule)
    assert read_alike > len(queries) / 4 and same_first > 0.95 * len(queries)


def test_odd_queries_are_only_text(opened):
    page = opened("/search")
    for typed in ["constructor", "__proto__", "(((", "ー", "<img src=x>", "$& \\", "あ" * 200]:
        page.fill("[name=q]", "")
        page.fill("[name=q]", typed)
        expect(page.locator("#search-status"), typed).not_to_be_empty()
        expect(page.locator("#results img"), typed).to_have_count(0)


def test_words_typed_by_their_sound_are_marked_as_they_are_written(opened):
    title = opened("/search?q=だっしゅつぽっど", "ja").locator(".result strong").first
    expect(title.locator("mark")).to_have_text(["脱出", "ポッド"])


def test_search_finds_and_warns_as_the_server_does(opened, client):
    page = opened("/search")
    found = ["puedo pasarle balas a otro", "第4章", "capítulo 4", "11-7", "hivernar", "のゔぁ", "la baba"]
    for typed in [
        *found,
        "10.14.2",
        "第99章",
        "pizza",
        "receta de paella",
        "天気予報",
        "ruido en Lockdown",
        "えれべーたー",
    ]:
        online = client.get("/api/search", query_string={"q": typed, "lang": "es"}).json
        page.fill("[name=q]", typed)
        if typed in found:
            expect(page.locator(".result").first).to_have_attribute("href", f"#/rules/{online['results'][0]['id']}")
        notices = page.locator("#results .notice").all_inner_texts()
        assert bool(notices) == bool(online["notices"]) != (typed in found), typed
        assert ("no está en esta edición" in str(notices)) == ("no está en esta edición" in str(online["notices"]))
        assert ("expansión" in str(notices)) == ("expansión" in str(online["notices"]))


def test_the_script_folds_words_as_the_server_does(opened):
    words = [
        "ヴォーティクス",
        "ﾉｳﾞｧ",
        "ゔぃらん",
        "つづく",
        "パートナー",
        "E.K.",
        "MUNICIÓN",
        "２Ｄ６",
        "hivernar",
        "llave",
    ]
    page = opened("/search")
    page.fill("[name=q]", "a")
    expected = [[name_key(word), sound_alike(name_key(word))] for word in words]
    assert (
        page.evaluate("(words) => words.map(readQuery).map(({ name }) => [name, soundAlike(name)])", words) == expected
    )


def test_the_filter_and_the_sheet_work_as_in_the_app(opened):
    page = opened("/checks")
    filtering_reads_words_as_search_does(page)
    page.locator(".brand").click()
    page.locator("[href='#/games/nemesis']").click()
    page.locator(f"[href='#{RULE}']").click()
    back_closes_each_sheet_in_turn(page)


def test_languages_are_paired_as_in_the_app(opened, phone):
    pairs = "(pairs) => pairs.map((pair) => [...pair.children].map((side) => side.textContent.replace(/\\s+/g, '')))"
    online = phone("es")
    online.goto(f"{RULE}?beside=en")
    expected = online.locator(".pair").evaluate_all(pairs)
    assert len(expected) > 5 and opened(f"{RULE}?beside=en").locator(".pair").evaluate_all(pairs) == expected


def test_the_glossarys_index_jumps_and_back_returns(opened):
    page = opened("/games/nemesis/glossary")
    page.get_by_role("link", name="R", exact=True).click()
    expect(page.get_by_role("heading", name="R", exact=True)).to_be_in_viewport()
    page.go_back()
    expect(page.locator("h1")).to_be_in_viewport()


def test_the_file_works_in_an_old_safari(phone, file):
    page = phone("es")
    page.add_init_script(OLD_SAFARI)
    page.goto(f"{file}#/search?q=脱出ポッドのロック解除")
    page.locator(f".result[href='#{RULE}']").click()
    page.locator("main a.term").first.click()
    expect(page).to_have_url(re.compile("/term/"))
    page.goto(f"{file}#/checks/locke/base-card")
    page.locator(".options a[href*=goat-farm]").click()
    expect(page.locator(".chip")).to_contain_text("Granja de cabras")


def test_the_script_reads_packed_numbers_and_words(opened):
    page, numbers = opened(), [0, 45, 46, 47, 2115, 2116, 100_000, 1]
    words = ["", "a", "abeja", "abejas", "x" * 60, "x" * 61, "𠮷田", "𠮷野"]
    assert page.evaluate("unpackNumbers", packed_numbers([numbers])) == numbers
    assert page.evaluate("unpackWords", packed_words(words)) == words


@pytest.mark.parametrize("level", [0, 1, 9])
def test_the_script_unpacks_every_kind_of_block(opened, level):
    dice = random.Random(level)
    samples = [b"", b"faro faro faro", b"a" * 1000, bytes(dice.choices(range(20), k=70_000)), dice.randbytes(300) * 9]
    packed = [b64encode(gzip.compress(sample, level, mtime=0)).decode() for sample in samples]
    unpack = "(all) => all.map((text) => gunzip(Uint8Array.from(atob(text), (char) => char.charCodeAt(0))).join())"
    assert opened().evaluate(unpack, packed) == [",".join(map(str, sample)) for sample in samples]


def test_the_file_shows_its_day(draft, phone, tmp_path):
    (tmp_path / "judge.html").write_bytes(build_bundle(Library(read_content(draft.root)), GAMES, DAY))
    page = phone("es")
    page.goto((tmp_path / "judge.html").as_uri())
    expect(page.locator(".bundle")).to_contain_text("9 de marzo de 2031")


def test_results_mark_a_stale_translation(draft, phone, tmp_path):
    draft.replace("es/faro/rules.md", "tira 1D6", "toca la sirena")
    (tmp_path / "judge.html").write_bytes(build_bundle(Library(read_content(draft.root)), GAMES, DAY))
    page = phone("ja")
    page.goto(f"{(tmp_path / 'judge.html').as_uri()}#/search?q=sirena")
    expect(page.locator(".result").first).to_contain_text("翻訳が古い")


def test_reading_keeps_its_place_and_its_languages(opened):
    page = opened()
    page.fill("[name=q]", "desbloqueo capsulas")
    expect(page.locator(".result mark").first).to_have_text(re.compile("bloqueo|cápsulas", re.IGNORECASE))
    page.locator(".result[href$='nemesis/pods/unlock']").click()
    expect(page.locator(".authority").first).to_contain_text("Reglamento en inglés")
    page.locator("main a.term").first.click()
    expect(page.locator("#sheet .prose")).to_be_visible()
    page.get_by_role("button", name="Cerrar").click()

    page.locator(".compare").get_by_role("link", name="日本語").click()
    page.reload()
    expect(page.locator(".prose.other[lang=ja]").first).to_contain_text("ポッド")
    page.locator("[rel=next]").click()
    expect(page.locator(".prose.other[lang=ja]").first).to_be_visible()
    page.go_back()
    expect(page.locator("[rel=next]")).to_be_in_viewport()
    page.reload()
    expect(page.locator("[rel=next]")).to_be_in_viewport()
    page.go_back()
    page.go_back()
    expect(page.locator("[name=q]")).to_have_value("desbloqueo capsulas")
    page.get_by_label("Idioma").click()
    page.locator(".language[hreflang=ja]").click()
    expect(page.locator(".result").first).to_contain_text("ポッド")


def test_a_check_is_answered_by_taps_and_corrected_by_its_chips(opened):
    page = opened("/checks/nemesis/pod-unlock?by_hand=untouched&self_destruct=unknown")
    page.locator(".options").get_by_role("link", name="Ya ha muerto").click()
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("está desbloqueada")
    page.locator(".chip[href$='change=anyone_died']").click()
    page.locator(".options").get_by_role("link", name="No").click()
    page.locator(".options a[href*='self_destruct=off']").click()
    expect(page.locator(".verdict")).to_contain_text("está bloqueada")
    page.locator(".cite").first.click()
    expect(page.locator("#sheet .authority")).to_be_visible()


def test_the_dice_can_be_rolled(opened):
    page = opened("/checks/locke/card-check?card=madonna-of-khan&announced_willpower=4")
    page.locator("[data-roll]").click()
    expect(page.locator(".verdict")).to_be_visible()


def test_a_translators_markup_stays_text(draft, phone, tmp_path):
    markup = "</script><img src=x><!--"
    draft.replace("es/faro/rules.md", "La niebla {", f"Niebla {markup} {{")
    draft.replace("es/faro/rules.md", "tira 1D6", markup)
    draft.replace("es/offline.po", "Abriendo", markup)
    (tmp_path / "judge.html").write_bytes(build_bundle(Library(read_content(draft.root)), GAMES, DAY))
    page = phone("es")
    page.goto(f"{(tmp_path / 'judge.html').as_uri()}#/search?q=niebla")
    expect(page.locator(".result strong").first).to_contain_text(markup)
    page.locator(".result").first.click()
    expect(page.locator(".prose").first).to_contain_text(markup)
    expect(page.locator("main img")).to_have_count(0)


def test_plain_http_offers_the_file_and_promises_no_copy(phone):
    page = phone("es")
    page.goto("/")
    page.get_by_role("link", name="Edición sin conexión").click()
    expect(page.get_by_role("link", name="Descargar el archivo")).to_be_visible()
    expect(page.locator("[data-copy-state]:visible")).to_have_text(re.compile("no puede guardar una copia"))


def test_the_app_falls_back_to_its_copy_and_picks_up_new_content(browser, draft, tmp_path):
    with browser.new_context(**PHONE, locale="es") as context:
        page = context.new_page()
        with Server(tmp_path / "data", content_dir=draft.root) as server:
            page.goto(f"{server.url}/offline?lang=ja")
            expect(page.locator("[data-copy-state=saved]")).to_be_visible(timeout=60_000)
            manifest = context.new_cdp_session(page).send("Page.getAppManifest")
            assert manifest["errors"] == [] and "standalone" in manifest["data"]
            for path in ("/tables", "/join", "/api/checks", "/"):
                page.goto(server.url + path)

        page.fill("[name=q]", "nie")
        expect(page.locator("#results .notice")).to_be_visible()
        page.keyboard.type("bla")
        page.get_by_role("link", name="保存済みのコピーを開く").click()
        expect(page).to_have_url(f"{server.url}/search?q=niebla")
        page.locator(".result").first.click()
        expect(page).to_have_url(f"{server.url}/rules/faro/fog")
        expect(page.locator(".bundle")).to_contain_text("オフライン版")
        page.goto(f"{server.url}/tables/1")
        expect(page.get_by_role("alert")).to_contain_text("サーバーが必要")
        page.goto(f"{server.url}/rules/faro/fog?lang=es")
        expect(page.locator(".prose").first).to_contain_text("tira 1D6")
        assert page.evaluate(STORED) == [f"{server.url}/offline/judge.html"]

        draft.replace("es/faro/rules.md", "tira 1D6", "toca la sirena")
        with Server(tmp_path / "data", "--port", server.url.rpartition(":")[2], content_dir=draft.root):
            context.add_init_script("navigator.serviceWorker.addEventListener('message', () => console.log('saved'))")
            with page.expect_console_message(lambda line: line.text == "saved", timeout=60_000):
                page.get_by_role("button", name="Volver a conectar").click()
            expect(page.locator(".bundle")).to_have_count(0)
        page.reload()
        expect(page.locator(".bundle")).to_be_visible()
        expect(page.locator(".prose").first).to_contain_text("toca la sirena")
