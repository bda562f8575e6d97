"""`judge serve`."""

import os
import sys
import threading
import webbrowser

import click

from judge.cli.terminal import Terminal, describe, with_terminal
from judge.errors import UserError
from judge.hosting.site import EVERYWHERE, LOOPBACK, Site, read_name, read_proxy
from judge.library.voice import Voice
from judge.lint.content_check import loading_problems
from judge.storage.backup import clear_scratch_folders


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
@click.option("--host", help=f"The address to listen on. Default: {LOOPBACK}, this computer only.")
@click.option("--lan", is_flag=True, help="Listen on every address, so that phones on your network can connect.")
@click.option(
    "--lan-address",
    metavar="ADDRESS",
    help="As --lan, with this IP address or host name in the QR codes. Default: the one that phones most likely reach.",
)
@click.option(
    "--name",
    "names",
    metavar="NAME",
    multiple=True,
    help="Another name by which this computer's browser may ask for the server, besides localhost.",
)
@click.option(
    "--proxy",
    metavar="ADDRESS",
    help="Trust the X-Forwarded-For, -Host and -Proto headers of the reverse proxy at this IP address.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@with_terminal
def serve(
    terminal: Terminal,
    port: int,
    host: str | None,
    lan: bool,
    lan_address: str | None,
    names: tuple[str, ...],
    proxy: str | None,
    no_browser: bool,
) -> None:
    """Serve the pages and the JSON API."""
    # Imported here so that the other commands start without them.
    from judge.hosting import server
    from judge.web import create_app

    voice = terminal.voice
    for problem in loading_problems(terminal.content, terminal.games):
        click.echo(describe(voice, problem), err=True)
    host = host or (EVERYWHERE if lan or lan_address else LOOPBACK)
    names, lan_address, proxy = tuple(map(read_name, names)), lan_address and read_name(lan_address), read_proxy(proxy)
    clear_scratch_folders(terminal.data_dir.expanduser())
    listener = server.listen(host, port)
    address, port = listener.getsockname()[:2]
    site = Site(address, port, behind_proxy=bool(proxy), names=(host, *names), lan_address=lan_address)
    app = create_app(terminal.directory, site)
    url = site.own_url
    click.echo(voice.say("cli.serving", url=url))
    if lan_urls := [site.url(address) for address in site.phone_addresses()]:
        _invite_phones(voice, *lan_urls)
    elif address == EVERYWHERE:
        click.echo(voice.say("cli.no-network"))
    if token := terminal.directory.accounts.first_account_token():
        click.echo(voice.say("cli.first-account", url=f"{url}desk/first-account?token={token}"))
    # A daemon, so that Ctrl+C does not wait for it. The next start discards what it left unfinished.
    threading.Thread(target=_index, args=[terminal], daemon=True).start()
    if not no_browser and _has_desktop():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.serve(app, listener, proxy)


def _index(terminal: Terminal) -> None:
    try:
        terminal.directory.index.engine()
        terminal.directory.sentences().prepare(terminal.voice.lang)
    except UserError as error:
        click.echo(terminal.voice.explain(error), err=True)


def _invite_phones(voice: Voice, best: str, *others: str) -> None:
    import segno

    click.echo(voice.say("cli.serving-lan", url=best))
    segno.make_qr(best).terminal(compact=True, border=2)
    sys.stdout.flush()
    if others:
        click.echo(voice.say("cli.other-addresses", urls="  ".join(others)))


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in the server's own terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
