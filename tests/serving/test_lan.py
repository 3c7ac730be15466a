from ipaddress import IPv4Address

import ifaddr
import pytest
from django.core.management import CommandError, call_command

from games.live import addresses
from triviasite.management.commands import serve
from triviasite.server.lan import candidates, likeliest
from triviasite.server.welcome import welcome

pytestmark = pytest.mark.once

WINDOWS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Hyper-V Virtual Ethernet Adapter": "192.168.80.1",
    "VMware Virtual Ethernet Adapter for VMnet8": "192.168.17.1",
    "TAP-Windows Adapter V9": "192.168.255.6",
    "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7",
    "Bluetooth Device (Personal Area Network)": "169.254.3.4",
    "Software Loopback Interface 1": "127.0.0.1",
}


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(named):
        adapters = [
            ifaddr.Adapter("", name, [ifaddr.IP(("::1", 0, 0), 64, name), ifaddr.IP(ip, 24, name)])
            for name, ip in named.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return plug_in


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        ({"docker0": "172.17.0.1", "tun0": "192.168.9.2", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "10.1.2.3", "wlan0": "192.168.1.5"}, "192.168.1.5"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4", "docker0": "172.17.0.1"}, "None"),
        (WINDOWS, "10.0.0.7"),
        ({"Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1"}, "192.168.137.1"),
    ],
    ids=["containers and VPNs", "a home network", "offline", "Windows", "Windows as a hotspot"],
)
def test_the_address_is_the_one_that_phones_most_likely_reach(plug_in, adapters, expected):
    plug_in(adapters)
    assert str(likeliest(candidates())) == expected


def test_the_other_addresses_are_listed_with_a_command_to_choose_one(db, plug_in, monkeypatch):
    plug_in(WINDOWS)
    monkeypatch.setenv("TRIVIASITE_STARTED_BY", "make")

    chosen, others = welcome(8001, lan=True, address=IPv4Address("10.0.0.7")).split("If phones")

    assert "http://10.0.0.7:8001" in chosen
    assert "192.168.80.1     Hyper-V Virtual Ethernet Adapter\n" in others
    assert "make run LAN_ADDRESS=192.168.56.1 PORT=8001\n" in others
    assert not any(address in others for address in ("10.0.0.7", "169.254.3.4", "127.0.0.1"))


def test_a_chosen_address_goes_into_links_and_qr_codes(plug_in, monkeypatch, rf):
    plug_in(WINDOWS)
    monkeypatch.setattr(addresses, "_lan_url", None)

    serve._share_on_lan(IPv4Address("192.168.80.1"), 8000)

    assert addresses.site_url(rf.get("/", HTTP_HOST="localhost")) == "http://192.168.80.1:8000"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["10.0.0.8"], r"not one of this machine's network addresses \(.*10\.0\.0\.7"),
        (["wifi"], "invalid IPv4Address"),
        (["10.0.0.7", "--bind", "127.0.0.1"], "cannot be used with --bind"),
    ],
)
def test_an_address_that_cannot_be_chosen_is_explained(plug_in, args, message):
    plug_in(WINDOWS)
    with pytest.raises(CommandError, match=message):
        call_command("serve", "--lan-address", *args)
