"""What the doctor asks of a site through its public address. Strangers can ask it too."""

from pydantic import BaseModel

ECHO_PATH = "/healthz/echo"
SOCKET_PATH = "/healthz/socket"
QUERY = "probe=1"  # a table's socket has a query too, which some tunnels drop


class Echo(BaseModel):
    """How the server saw a request. It repeats what the caller sent, and names nothing behind the proxy."""

    direct: bool  # no proxy was in between, as far as the server can tell
    secure: bool  # the server took it for HTTPS
    own_origin: bool  # a page at the request's `Origin` may send forms and open sockets
    links: str  # the address that the server puts in invitations
    forwarded_for: int  # how many addresses `X-Forwarded-For` had
    client: str | None  # that of them which the server believed, if any
