"""A club's game on a phone, from its upload to a cited verdict at a table."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from judge.data_directory import DataDirectory
from judge.games.catalogue import Catalogue
from judge.library.content_folder import read_content
from tests.browser.conftest import PASSWORD, site_of
from tests.browser.test_desk import at_the_desk
from tests.browser.test_imports import choose_file, fits
from tests.support.club_game import GameFolder


@pytest.fixture
def site(browser, draft, data_dir):
    with closing(DataDirectory(read_content(draft.root), data_dir, Catalogue())) as directory:
        directory.accounts.add("rosa", "reviewer", PASSWORD)
        with site_of(directory) as url:
            yield url


def test_from_an_upload_to_a_verdict_at_a_table(phone, tmp_path):
    game, page = GameFolder(tmp_path / "torre"), at_the_desk(phone, "rosa", "/desk/games")

    def upload():
        choose_file(page, "torre.zip", game.zipped())
        page.get_by_role("button", name="Vista previa").click()

    game.replace("questions/light.toml", "oil = 0", "oil = 9")
    upload()
    expect(page.get_by_text("es/torre/questions/light.toml:7")).to_be_visible()
    assert fits(page)
    game.replace("questions/light.toml", "oil = 9", "oil = 0")
    upload()
    page.get_by_role("button", name="Añadir el juego").click()
    expect(page.get_by_role("heading", name="El faro")).to_be_visible()

    page.goto("/desk/games")
    game.replace("rules.md", "toma 3", "coge 3")
    upload()
    expect(page.locator("ins")).to_contain_text("coge")
    assert fits(page)
    page.get_by_role("button", name="Actualizar el juego").click()
    expect(page.get_by_role("heading", name="El faro", level=1)).to_be_visible()

    page.goto("/tables/new/torre")
    page.locator("textarea[name=players]").fill("Ana\nBeto")
    page.locator("input[name=referee][value=yes]").check()
    page.locator("form.fields button.primary").click()
    page.locator(".panel", has_text="Ana").get_by_role("link", name="Aceite").click()
    page.get_by_role("button", name="0", exact=True).click()
    expect(page.locator(".chip", has_text="Aceite").first).to_contain_text("0")
    page.locator(".tabs a").first.click()
    expect(page.locator(".panel", has_text="Ana")).to_contain_text("0")
    assert fits(page)
    page.locator(".tabs a[href$='/checks']").click()
    page.get_by_role("link", name="¿Puedo encender la lámpara?").click()
    page.get_by_role("link", name="Ana").click()
    expect(page.get_by_text("No se puede encender la lámpara").first).to_be_visible()
    page.locator("a.cite:visible").first.click()
    expect(page.locator("#sheet")).to_contain_text("Sin aceite no puedes encenderla")
