"""The address to give to other people, and who can reach it. Nothing here sends a packet."""

import platform
import time
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import ifaddr

from app.core.origins import origin
from app.settings import Settings

Reach = Literal["anywhere", "network", "computer"]

EVERY_INTERFACE = ("0.0.0.0", "::")
LOCAL_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".fritz.box")
# How the names of containers', virtual machines' and VPNs' interfaces begin, on Linux, macOS and Windows.
VIRTUAL_INTERFACES = (
    *("lo", "docker", "br-", "veth", "virbr", "vboxnet", "vmnet", "lxc", "lxd", "cni", "podman", "bridge"),
    *("tun", "tap", "utun", "wg", "zt", "tailscale", "wireguard", "hyper-v", "virtualbox", "vmware"),
)
HOME_NETWORKS = ip_network("192.168.0.0/16"), ip_network("10.0.0.0/8")
CONTAINER_NETWORK = ip_network("172.16.0.0/12")
FRESH_SECONDS = 30  # a laptop moves between networks


class Address(NamedTuple):
    url: str  # with no slash at the end
    reach: Reach

    @classmethod
    def of(cls, url: str) -> "Address":
        return cls(url, reach_of(urlsplit(url).hostname or ""))


def reach_of(host: str) -> Reach:
    """As far as the name or number itself tells."""
    host = host.lower().rstrip(".")
    if (ip := _ip(host)) is not None:
        return (
            "computer" if ip.is_loopback or ip.is_unspecified else "anywhere" if ip.is_global else "network"
        )
    if f".{host}".endswith(".localhost"):
        return "computer"
    return "network" if "." not in host or host.endswith(LOCAL_DOMAINS) else "anywhere"


def site_address(settings: Settings, port: int | None = None) -> Address:
    """For a command to print: the public address, else that on this network, else this computer's own."""
    if settings.public_url:
        return Address.of(settings.public_url)
    port = port or settings.port
    return network_address(settings.host, port) or Address.of(own_url(settings.host, port))


def own_url(listening_on: str, port: int) -> str:
    """What this computer's own browser opens."""
    return origin("http", "127.0.0.1" if listening_on in EVERY_INTERFACE else listening_on, port)


def network_address(listening_on: str, port: int) -> Address | None:
    """What other devices open, if the server lets them in."""
    is_everywhere = listening_on in EVERY_INTERFACE
    host = _network_host(int(time.monotonic() / FRESH_SECONDS)) if is_everywhere else listening_on
    return Address.of(origin("http", host, port)) if host and reach_of(host) != "computer" else None


def likeliest_host(adapters: list[ifaddr.Adapter], *, contained: bool) -> str | None:
    """Of a computer's addresses, the one that a phone beside it can most likely open."""
    found = [
        IPv4Address(each.ip)
        for adapter in adapters
        if not adapter.nice_name.lower().startswith(VIRTUAL_INTERFACES)
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [
        ip
        for ip in found
        if not (ip.is_loopback or ip.is_link_local or (contained and ip in CONTAINER_NETWORK))
    ]
    usable.sort(key=lambda ip: [ip not in network for network in HOME_NETWORKS])
    return str(usable[0]) if usable else None


@lru_cache(maxsize=1)
def _network_host(_period: int) -> str | None:
    # In Docker or WSL, the address of the inner network is no use to anybody outside.
    contained = Path("/.dockerenv").exists() or "microsoft" in platform.release().lower()
    try:
        return likeliest_host(list(ifaddr.get_adapters()), contained=contained)
    except OSError:
        return None


def _ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ip_address(host)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip
