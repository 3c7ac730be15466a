"""This machine's addresses on the local network, found without sending anything."""

import re
from collections.abc import Mapping
from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs add adapters that no phone in the room can reach.
# Linux and macOS give an adapter a short name, and Windows a description.
UNREACHABLE = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|podman|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|anyconnect|hyper-v|loopback|tailscale|tunnel|virtualbox|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)

Adapters = Mapping[IPv4Address, str]


def candidates() -> Adapters:
    """Each address that another device might reach, with the name of its adapter."""
    named = {
        IPv4Address(each.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    }
    return {ip: name for ip, name in named.items() if not (ip.is_loopback or ip.is_link_local)}


def likeliest(adapters: Adapters) -> IPv4Address | None:
    usable = [address for address, name in adapters.items() if not UNREACHABLE.search(name)]
    return max(usable, key=_looks_like_home, default=None)


def _looks_like_home(address: IPv4Address) -> tuple[bool, bool]:
    return str(address).startswith("192.168."), address.is_private
