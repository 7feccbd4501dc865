"""The entry point. Commands load on demand, so that `rolloff roll` never imports the server."""

from importlib import import_module
from typing import Any

import click

from rolloff.cli.output import error_text, exit_status
from rolloff_protocol.errors import RolloffError

_MODULES = {
    "serve": "serve",
    "new": "rooms",
    "recover": "rooms",
    "rooms": "keeping",
    "backup": "keeping",
    "restore": "keeping",
    "join": "join",
    "export": "audit",
    "save": "audit",
    "verify": "audit",
    "recap": "recap",
    "history": "audit",
    "page": "page",
    "roll": "offline",
    "contest": "offline",
    "odds": "odds",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"rolloff.cli.{_MODULES[cmd_name]}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RolloffError as error:
            click.echo(error_text(error), err=True)
            ctx.exit(exit_status(error))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rolloff")
def main() -> None:
    """A dice table where not even the host can rig a roll unseen.

    Example: rolloff serve
    """
