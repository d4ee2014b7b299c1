import click

from app.cli._settings import load_settings
from app.hosting.service_files import caddyfile


@click.command("caddyfile")
@click.argument("url", required=False)
def command(url: str | None) -> None:
    """Print a Caddyfile that serves this Kozyr at URL, by default KOZYR_PUBLIC_URL."""
    settings = load_settings(public_url=url if not url or "://" in url else f"https://{url}")
    if not settings.public_url:
        raise click.ClickException(
            "Name the site's address first: kozyr settings KOZYR_PUBLIC_URL=https://cards.example.org"
        )
    click.echo(caddyfile(settings, settings.public_url), nl=False)
