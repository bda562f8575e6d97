"""`judge serve`."""

import ipaddress
import os
import socket
import sys
import threading
import webbrowser

import click
import ifaddr

from judge.cli.content import describe
from judge.cli.terminal import Terminal, data_option, lang_option
from judge.errors import UserError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


def _read_proxy(context: click.Context, _: click.Parameter, value: str | None) -> str | None:
    """Waitress compares it as text, so a host name would silently never match."""
    try:
        return value if value in (None, "*") else str(ipaddress.ip_address(value or ""))
    except ValueError:
        raise UserError("error.proxy", address=value) from None


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
@click.option("--host", help=f"The address to listen on. Default: {LOOPBACK}, this computer only.")
@click.option("--lan", is_flag=True, help="Listen on every address, so that phones on your network can connect.")
@click.option(
    "--proxy",
    metavar="ADDRESS",
    callback=_read_proxy,
    help="Trust the X-Forwarded-For, -Host and -Proto headers of the reverse proxy at this IP address.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@lang_option
@data_option
@click.pass_obj
def serve(terminal: Terminal, port: int, host: str | None, lan: bool, proxy: str | None, no_browser: bool) -> None:
    """Serve the pages and the JSON API."""
    # Imported here so that the other commands start without them.
    import segno

    from judge.web import create_app
    from judge.web.server import make_server, run
    from judge.web.templating import compile_templates

    voice = terminal.voice
    for problem in terminal.content.problems:
        click.echo(describe(voice, problem), err=True)
    host = host or (EVERYWHERE if lan else LOOPBACK)
    terminal.service.search_engine()
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise UserError("error.listen", host=host, port=port, detail=getattr(error, "strerror", error)) from error

    port = listener.getsockname()[1]
    lan_urls = [_url(address, port) for address in _lan_addresses()] if host == EVERYWHERE else []
    app = create_app(terminal.service, next(iter(lan_urls), None))
    compile_templates(app)
    server = make_server(app, listener, proxy)
    url = _url(LOOPBACK if host == EVERYWHERE else host, port)
    click.echo(voice.say("cli.serving", url=url))
    for lan_url in lan_urls:
        click.echo(voice.say("cli.serving-lan", url=lan_url))
    if lan_urls:
        segno.make_qr(lan_urls[0]).terminal(compact=True, border=2)
        sys.stdout.flush()
    if token := terminal.service.accounts.first_account_token():
        click.echo(voice.say("cli.first-account", url=f"{url}desk/first-account?token={token}"))
    if not no_browser and _has_desktop():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    run(server)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in the server's own terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def _lan_addresses() -> list[str]:
    addresses = (str(address.ip) for adapter in ifaddr.get_adapters() for address in adapter.ips if address.is_IPv4)
    usable = (address for address in addresses if not address.startswith(("127.", "169.254.")))
    # Home and club routers hand out 192.168; the other private ranges are more often a VPN's or a container's.
    return sorted(usable, key=lambda address: not address.startswith("192.168."))
