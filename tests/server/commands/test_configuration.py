import json
import logging
import tomllib

import pytest
from msgspec.structs import asdict

from sixes_protocol.release import VERSION
from sixes_server.cli import main
from sixes_server.command_errors import CommandError
from sixes_server.commands.configuration import default_file, load
from sixes_server.commands.logs import OneLine
from sixes_server.settings import Settings
from tests.harness.systems import needs_unix


@pytest.fixture
def from_file(tmp_path):
    def read(saved, environment=(), **flags):
        (path := tmp_path / "sixes.toml").write_bytes(saved)
        return load({"config": str(path), **flags}, dict(environment))

    return read


def test_flags_beat_variables_which_beat_the_file(from_file):
    saved = b"port = 1\ntables = 1\nspectators = 1\nssh = true"
    settings = from_file(saved, {"SIXES_PORT": "2", "SIXES_TABLES": "2", "SIXES_SSH": "No"}, port=3)
    assert (settings.port, settings.tables, settings.spectators, settings.ssh) == (3, 2, 1, False)


def test_the_usual_file_is_read_without_being_named():
    default_file().parent.mkdir(parents=True)
    default_file().write_text("port = 7")
    assert load({}, {}).port == 7


@pytest.mark.parametrize(
    "saved",
    [
        '\ufeffssh_port = 7\npassword = "Ñu"\n'.encode(),
        'ssh_port = 7\r\npassword = "Ñu"\r\n'.encode(),
        'SSH-Port = "7"\nPASSWORD = "Ñu"'.encode(),
    ],
    ids=["bom", "crlf", "case"],
)
def test_a_file_as_people_save_it(from_file, saved):
    assert from_file(saved) == Settings(ssh_port=7, password="Ñu")


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (b"pasword = 'x'", "no setting pasword. Did you mean password"),
        (b"zzz = 1", "`sixes-server config` lists them"),
        (b"port = 70000", "port must be a whole number from 0 to 65535, not 70000"),
        (b"ssh = 'perhaps'", "ssh must be true or false"),
        (b"log_format = 'xml'", "must be text or json"),
        (b"password = 1234", r"password must be text in quotes\.$"),
        (b"port = 1\nPort = 2", "sets port twice"),
        (b"[server]\nport = 1", r"section \[server\]"),
        (b"\nport: 1", "not valid TOML.*line 2"),
        (b"password = '\xd1'", "not UTF-8"),
        ("ssh_port = 7".encode("utf-16"), "not UTF-8"),
        (b"ping_seconds = 40", "dead_seconds must be more than ping_seconds"),
        (b"web_port = 'on'", "web_port must be 0 to 65535, or off"),
        (b"web_url = 'sixes.example.org/play'", "web_url must be like https://"),
        (b"web_proxies = 'localhost'", "web_proxies must be like 127.0.0.1"),
        (b"keep_games_days = nan", "must be a number"),
    ],
)
def test_a_mistake_is_named_with_the_way_out(from_file, saved, complaint):
    with pytest.raises(CommandError, match=complaint):
        from_file(saved)


def test_a_proxys_settings_are_taken_as_people_write_them(from_file):
    saved = b"web_url = 'HTTPS://Sixes.Example.org/'\nweb_proxies = '::1,10.0.0.1/8 '"
    settings = from_file(saved, {"SIXES_WEB_PORT": "OFF"})
    assert (settings.web_port, settings.web_origin) == ("off", "https://sixes.example.org")
    assert settings.proxy_networks() == ["::1/128", "10.0.0.0/8"]


def test_a_wrong_variable_is_named():
    with pytest.raises(CommandError, match="SIXES_PORT must be"):
        load({}, {"SIXES_PORT": "many"})


def test_a_path_in_the_file_is_beside_the_file(from_file, tmp_path):
    assert from_file(b"data_dir = 'games'").data_dir == str(tmp_path / "games")


def test_config_prints_every_setting_ready_to_save(from_file, capfd):
    name = 'a "b" \\ 🎴\x7f'
    assert main(["--port", "7", "config", "--server-name", name, "--no-ssh"]) == 0
    printed = capfd.readouterr().out
    wanted = Settings(host="127.0.0.1", port=7, server_name=name, ssh=False)
    given = {name: value for name, value in asdict(wanted).items() if value is not None}
    assert tomllib.loads(printed) == given
    assert "# keep_games_days is not set." in printed
    assert from_file(printed.encode()) == wanted


@pytest.fixture
def saved_with_a_password(tmp_path, capfd):
    assert main(["config", "--password", "olives"]) == 0
    said = capfd.readouterr()
    assert "olives" not in said.out + said.err
    assert "password is left out" in said.err
    (path := tmp_path / "my.toml").write_text(said.out, "utf-8")
    return str(path)


def test_config_shows_that_a_password_is_set_and_not_what_it_is(saved_with_a_password, capfd):
    assert main(["config", "--config", saved_with_a_password]) == 0
    assert tomllib.loads(capfd.readouterr().out)["password"] is True


def test_no_server_starts_from_that_until_it_has_the_password(saved_with_a_password, capfd):
    flags = {"config": saved_with_a_password}
    with pytest.raises(CommandError, match=r"my.toml says that there is a password.*Put it there"):
        load(flags, {"SIXES_PASSWORD": ""}, to_serve=True)
    assert main(["--config", saved_with_a_password]) == 1
    assert load(flags, {"SIXES_PASSWORD": "figs"}, to_serve=True).password == "figs"
    assert load({**flags, "password": "figs"}, {}, to_serve=True).password == "figs"


def test_failures_exit_with_1_and_wrong_usage_with_2(capfd):
    assert main(["--config", "missing.toml"]) == 1
    assert capfd.readouterr().err.startswith("sixes-server: Cannot read missing.toml")
    for wrong in (["arena", "steady", "clever"], ["--port", "many"]):
        with pytest.raises(SystemExit, match="2"):
            main(wrong)


def test_a_log_entry_is_one_line_and_never_quotes_a_fault():
    try:
        raise KeyError("secret")
    except KeyError as fault:
        record = logging.LogRecord(
            "sixes", logging.ERROR, "", 0, "%s failed", ("a\n\x1b%s",), (KeyError, fault, None)
        )
    line = OneLine(as_json=False).format(record)
    assert "a %s failed (KeyError in test_a_log" in line
    assert line.isprintable()
    assert "secret" not in line
    assert json.loads(OneLine(as_json=True).format(record))["level"] == "error"


def test_the_version_is_the_projects(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"sixes-server {VERSION}\n"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("port\u00a0= 1", r"line 1.*no-break space \(U\+00A0\)"),
        ("port =\u00a01", "no-break space"),
        ("ssh = true\nport = 1\u202f", "line 2.*narrow no-break space"),
        ("\u200bport = 1", "zero width space"),
        ("password = “Ñu”", "left double quotation mark"),
        ('password = "Ñu”\nport = 1', "right double quotation mark"),
        ('password = "Ñu”', "right double quotation mark"),
        ("port ＝ 1", "fullwidth equals sign"),
        ("ssh–port = 1", "en dash"),
        ('data_dir = "C:\\Users\\ana"', "backslash in single quotes"),
        ('data_dir = "a\\u0000"', "null character"),
        pytest.param(
            'data_dir = "~nobody-here/games"', "no known home", marks=needs_unix("list of homes")
        ),
    ],
    ids=ascii,
)
def test_a_character_that_only_looks_right_is_named(from_file, text, complaint):
    with pytest.raises(CommandError, match=complaint):
        from_file(text.encode())


def test_such_characters_are_fine_inside_quotes(from_file):
    assert from_file('password = "“a\u00a0b”" # — '.encode()).password == "“a\u00a0b”"


@pytest.mark.parametrize("name", ["password", "server_name", "port"])
def test_bytes_that_are_not_utf8_are_refused_by_name(name, capfd):
    latin = b"contrase\xf1a".decode(errors="surrogateescape")
    with pytest.raises(CommandError, match=f"SIXES_{name.upper()} must be UTF-8"):
        load({}, {f"SIXES_{name.upper()}": latin})
    with pytest.raises(SystemExit, match="2"):
        main([f"--{name.replace('_', '-')}", latin])
    assert "must be UTF-8" in capfd.readouterr().err


def test_output_is_utf8_and_leaves_the_password_out(tmp_path, capsys):
    output = tmp_path / "new.toml"
    assert main(["config", "--server-name=Ñu", "--password=secret", f"--output={output}"]) == 0
    saved = tomllib.loads(output.read_text("utf-8"))
    assert (saved["server_name"], saved["password"]) == ("Ñu", True)
    assert capsys.readouterr().out == ""


def test_output_onto_the_live_file_loses_nothing(monkeypatch):
    live = default_file()
    assert main(["config", "--port=7", f"--output={live}"]) == 0
    live.write_text(live.read_text("utf-8").replace('password = ""', 'password = "Ñu"'), "utf-8")
    live.chmod(0o640)
    mode = live.stat().st_mode
    monkeypatch.setenv("SIXES_PASSWORD", "only for today")
    assert main(["config", "--tables=3", f"--output={live}"]) == 0
    settings = load({}, {}, to_serve=True)
    assert (settings.port, settings.tables, settings.password) == (7, 3, "Ñu")
    assert live.stat().st_mode == mode


@pytest.mark.parametrize("place", ["", "missing/new.toml"])
def test_output_that_cannot_be_written_is_named(tmp_path, capsys, place):
    assert main(["config", f"--output={tmp_path / place}"]) == 1
    assert f"Cannot write {tmp_path / place}: " in capsys.readouterr().err
