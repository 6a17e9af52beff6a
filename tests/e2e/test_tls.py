"""TLS, with a certificate that the tests make."""

import shutil
import ssl
import struct
import subprocess

import psycopg
import pytest

from harness.command_line import complaint_of
from harness.servers import PATIENCE_S, SAPWOOD_BINARY, Sapwood, wait_until
from harness.wire_client import TLS_REQUEST, WireClient, cancel, packet, query, startup

ASK_FOR_TLS = packet(struct.pack("!i", TLS_REQUEST))


def make_identity(folder):
    subprocess.run([
        "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
        "-sha384", "-noenc", "-subj", "/CN=sapwood", "-addext", "subjectAltName=IP:127.0.0.1",
        "-out", folder / "cert.pem", "-keyout", folder / "key.pem",
    ], check=True, capture_output=True)
    return folder


def flags_for(folder):
    return ["--tls-cert", str(folder / "cert.pem"), "--tls-key", str(folder / "key.pem")]


class EncryptedSapwood(Sapwood):
    def connect(self, **options):
        return super().connect(**{"sslmode": "require", **options})


@pytest.fixture(scope="module")
def identity(tmp_path_factory):
    return make_identity(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def trusting(identity):
    with EncryptedSapwood({"authentication_timeout": "2s"}, flags=flags_for(identity)) as server:
        yield server


def encrypted_client(server, identity):
    client = WireClient(server)
    client.send(ASK_FOR_TLS)
    assert client.input.read(1) == b"S"
    client.input.close()
    context = ssl.create_default_context(cafile=identity / "cert.pem")
    client.socket = context.wrap_socket(client.socket, server_hostname="127.0.0.1")
    client.input = client.socket.makefile("rb")
    return client


@pytest.mark.parametrize("version", ["TLSv1.2", "TLSv1.3"])
@pytest.mark.parametrize("binding", ["require", "disable"])
def test_a_verified_login_carries_large_values_both_ways(identity, version, binding):
    options = {"sslmode": "verify-full", "sslrootcert": str(identity / "cert.pem"),
               "channel_binding": binding, "ssl_max_protocol_version": version}
    with EncryptedSapwood(password="sesame", flags=flags_for(identity)) as server:
        with server.connect(**options) as connection:
            value = "0123456789" * 300_000
            assert connection.execute("SELECT %s::text", [value]).fetchone() == (value,)
        with pytest.raises(psycopg.OperationalError, match="authentication failed"):
            server.connect(password="wrong", **options)


def test_with_a_certificate_only_the_folders_socket_needs_no_tls(trusting):
    with WireClient(trusting) as client:
        assert client.talk(startup()) == ["E 28000"]
    with pytest.raises(psycopg.OperationalError, match="requires TLS"):
        trusting.connect(sslmode="disable")
    trusting.connect(sslmode="allow").close()
    trusting.connect(host=str(trusting.data), sslmode="disable").close()


def test_tls_can_be_optional(identity):
    with Sapwood(flags=[*flags_for(identity), "--tls", "optional"]) as server:
        for mode in "disable", "require":
            with server.connect(sslmode=mode) as connection:
                assert connection.pgconn.ssl_in_use == (mode == "require")


def test_tls_cannot_be_required_without_a_certificate(tmp_path):
    complaint = complaint_of("serve", tmp_path / "data", "--port", "0", "--tls", "required")
    assert "needs both a certificate and a key" in complaint


def test_an_idle_listener_hears_and_so_is_a_pipeline_heard(trusting, identity):
    with encrypted_client(trusting, identity) as client, trusting.connect() as sender:
        client.start().talk(query("LISTEN jobs"))
        sender.execute("NOTIFY jobs")
        assert str(client.read()) == "A jobs="
        # One message fills a record exactly, so the next waits where only TLS can see it.
        client.send(query(" " * (16384 - 6)), query("SELECT 1"))
        assert client.talk() == ["I", "Z I"]
        assert "D 1" in client.talk()


def test_a_cancel_while_the_client_does_not_read_leaves_the_stream_whole(trusting, identity):
    with encrypted_client(trusting, identity) as client, trusting.connect() as observer:
        client.start().talk(query("SELECT repeat('x', 30000000)"), until="T")
        cancel(trusting, client.cancel_key())
        listed = "SELECT state = 'idle' FROM pg_stat_activity WHERE pid = %s"
        wait_until(lambda: observer.execute(listed, [client.pid()]).fetchone()[0], "the cancel")
        assert client.talk() == ["D " + "x" * 30_000_000, "E 57014", "Z I"]


def test_plain_bytes_behind_the_request_are_refused(trusting):
    with WireClient(trusting) as client:
        assert client.talk(ASK_FOR_TLS + startup()) == ["E 08P01"]


@pytest.mark.parametrize("hello", [b"not a handshake at all", b"\x16\x03\x01\x02\x00"],
                         ids=["nonsense", "unfinished"])
def test_a_bad_handshake_ends_the_connection(trusting, hello):
    with WireClient(trusting) as client:
        client.send(ASK_FOR_TLS)
        assert client.input.read(1) == b"S"
        client.send(hello)
        assert b"FATAL" not in client.input.read()
    trusting.connect(sslmode="require").close()


@pytest.mark.parametrize("fault, complaint", [
    (lambda key, _: key.unlink(), "No such file"),
    (lambda key, _: key.chmod(0o644), "open to other users"),
    (lambda key, other: shutil.copy(other, key), "could not load private key"),
], ids=["missing", "exposed", "mismatched"])
def test_an_unusable_key_is_refused_before_the_folder_is_made(tmp_path, identity, fault, complaint):
    fault(make_identity(tmp_path) / "key.pem", identity / "key.pem")
    command = [SAPWOOD_BINARY, "serve", tmp_path / "data", "--port", "0", *flags_for(tmp_path)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    assert result.returncode != 0 and complaint in result.stderr
    assert not (tmp_path / "data").exists()
