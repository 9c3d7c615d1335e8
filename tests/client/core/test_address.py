"""An invitation, as chat apps deliver it."""

import pytest

from sixes_client.core.address import Address, address_and_code, code_in
from sixes_client.user_error import UserError

WRAPPINGS = [
    *("“{}”", "‘{}’", "«{}»", "„{}“", '"{}"', "`{}`", "```\n{}\n```", "<{}>", "({})", "*{}*"),
    *("_{}_", "{}.", "{},", "¡{}!", "{}…", "“{}.”", "> {}", "\u202a{}\u202c", "\ufeff{}\u200b"),
]


@pytest.mark.parametrize("host", ["casa.local", "192.168.1.20:7000", "[fd00::1]:7000", "fd00::"])
def test_whatever_is_put_around_a_line_or_its_parts_is_taken_off(host):
    for wrap in (each.format for each in WRAPPINGS):
        for line in (
            wrap(f"sixes join {host} KRMW"),
            f"sixes join {wrap(host)} {wrap('KRMW')}",
            wrap(f"{host} KRMW"),
            f"{wrap(host)} {wrap('KRMW')}",
        ):
            assert address_and_code(line) == (Address.parse(host), "KRMW"), line
        assert code_in(wrap("KRMW")) == "KRMW"
        assert address_and_code(wrap("http://casa:6680/KRMW")) == (Address("casa"), "KRMW")


@pytest.mark.parametrize(
    ("line", "address", "code"),
    [
        ("[12:30:05] Ana: sixes\u00a0join my‑pc:7000 KRMW, see you", "my-pc:7000", "KRMW"),
        ("sixes join 192.168.\u200b1.20：7000 KR\u00adMW—hurry", "192.168.1.20:7000", "KRMW"),
        ("ssh –t –p 6622 NAME@casa KRMW–HTPX.", "casa", "KRMW-HTPX"),
        ("ssh -t -p 6622 <mailto:NAME@casa.es|NAME@casa.es> KRMW", "casa.es", "KRMW"),
        ("sixes join <http://casa.es:7000|casa.es:7000> KRMW", "casa.es:7000", "KRMW"),
        ("sixes join [casa.es](http://casa.es) krmw", "casa.es", "krmw"),
        ("sixes join http://casa.es/ KRMW", "casa.es", "KRMW"),
        ("[Come and play](http://casa:6680/KRMW?from=chat)", "casa", "KRMW"),
        ("http://[fd00::1]:6680/KRMW/watch", "fd00::1", "KRMW"),
        ("https://casa.es/move/KRMW-HTPX", "casa.es", "KRMW-HTPX"),
        ("192.168.1.20:6680/KRMW", "192.168.1.20", "KRMW"),
        ("[casa:7000 KRMW]", "casa:7000", "KRMW"),
        ("sixes join casa\nThey will be asked for the password.", "casa", ""),
        ("http://casa:6680 when you can", "casa", ""),
    ],
)
def test_an_invitation_that_an_app_has_rewritten(line, address, code):
    assert address_and_code(line) == (Address.parse(address), code)


@pytest.mark.parametrize(
    ("typed", "code"),
    [("Come and play Sixes! The code is KRMW.", "KRMW"), ("KRMW htpx", "KRMW htpx"), ("?", "?")],
)
def test_a_code_is_found_in_a_sentence(typed, code):
    assert code_in(typed) == code


@pytest.mark.parametrize("typed", ["“”", "...", "“casa:x”", "sixes join casa:0."])
def test_what_is_no_address_inside_is_still_refused(typed):
    with pytest.raises(UserError, match="is not an address"):
        address_and_code(typed)
