"""Real CalDAV and database servers on loopback, as separate processes. The tests use them too."""

import getpass
import imaplib
import os
import shutil
import socket
import subprocess
import sys
import time
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha1
from pathlib import Path
from tempfile import TemporaryDirectory

USER, PASSWORD = "me", "open sesame"
# A scheduling server has a second user, and delivers between the two.
COLLEAGUE, DOMAIN = "ann", "example.org"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(command: Sequence[object], port: int) -> Iterator[str]:
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            while process.poll() is None:
                with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()


@contextmanager
def radicale(folder: Path) -> Iterator[str]:
    port, users = free_port(), folder / "users"
    users.write_text(f"{USER}:{PASSWORD}\n")
    options = {
        "server-hosts": f"127.0.0.1:{port}", "storage-filesystem-folder": folder, "auth-type": "htpasswd",
        "auth-htpasswd-filename": users, "auth-htpasswd-encryption": "plain", "auth-delay": 0,
    }  # fmt: skip
    arguments = [f"--{name}={value}" for name, value in options.items()]
    with listening([sys.executable, "-m", "radicale", "--config", "", *arguments], port) as address:
        yield address


@contextmanager
def xandikos(folder: Path) -> Iterator[str]:
    port = free_port()
    options = [
        "-d",
        folder,
        "--autocreate",
        "-l",
        "127.0.0.1",
        "-p",
        port,
        "--current-user-principal",
        f"/{USER}/",
    ]
    with listening([sys.executable, "-m", "xandikos", "serve", *options], port) as address:
        yield address


@contextmanager
def xandikos_for_two(folder: Path) -> Iterator[tuple[str, Path]]:
    """Its address and its certificate, since it takes passwords only over TLS."""
    port, users = free_port(), folder / "users"
    hashed = b64encode(sha1(PASSWORD.encode()).digest()).decode()
    users.write_text("".join(f"{each}:{{SHA}}{hashed}\n" for each in (USER, COLLEAGUE)))
    options = [
        "-d", folder / "data", "--state-dir", folder, "--defaults", "--autocert", "--htpasswd", users,
        "-l", "localhost", "-p", port,
    ]  # fmt: skip
    with listening([sys.executable, "-m", "xandikos", "multi-user", *options], port):
        yield f"https://localhost:{port}/", folder / "certs" / "selfsigned.crt"


def cyrus_programs() -> Path | None:
    found = Path("/usr/lib/cyrus/bin")
    return found if (found / "httpd").exists() and (found / "imapd").exists() else None


@contextmanager
def cyrus(programs: Path) -> Iterator[str]:
    """It takes any password, and sends no mail."""
    # It refuses to run as root.
    owner = "cyrus" if os.geteuid() == 0 else getpass.getuser()
    with TemporaryDirectory() as folder:
        for each in ("", "db", "socket"):
            Path(folder, each).mkdir(exist_ok=True)
            shutil.chown(Path(folder, each), owner)
        settings, services = Path(folder, "imapd.conf"), Path(folder, "cyrus.conf")
        options = {
            "configdirectory": folder, "defaultpartition": "default", "partition-default": f"{folder}/spool",
            "cyrus_user": owner, "admins": "admin", "servername": DOMAIN, "httpmodules": "caldav",
            "calendar_user_address_set": DOMAIN, "sendmail": shutil.which("false"),
            "allowplaintext": "yes", "sasl_pwcheck_method": "alwaystrue", "sasl_mech_list": "PLAIN",
        }  # fmt: skip
        settings.write_text("".join(f"{name}: {value}\n" for name, value in options.items()))
        ports = {"imapd": free_port(), "httpd": free_port()}
        lines = (
            f'{name} cmd="{programs / name} -C {settings}" listen="127.0.0.1:{port}" proto="tcp4"\n'
            for name, port in ports.items()
        )
        services.write_text(f"SERVICES {{\n{''.join(lines)}}}\n")
        command = [programs / "master", "-C", settings, "-M", services, "-p", f"{folder}/pid"]
        with listening(command, ports["httpd"]) as address:
            # Only a user with a mailbox gets calendars.
            with imaplib.IMAP4("127.0.0.1", ports["imapd"]) as mail:
                mail.login("admin", PASSWORD)
                for each in (USER, COLLEAGUE):
                    mail.create(f"user/{each}")
            yield address


def postgres_programs() -> Path | None:
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).parent if found else None


@contextmanager
def postgres(programs: Path) -> Iterator[str]:
    """A new cluster, and its URL without a database's name."""
    # It refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        port, quietly = (
            free_port(),
            {"user": user, "cwd": folder, "check": True, "stdout": subprocess.DEVNULL},
        )
        control = [programs / "pg_ctl", "-D", f"{folder}/data", "-w", "-l", f"{folder}/log"]
        subprocess.run(
            [programs / "initdb", "-D", f"{folder}/data", "-A", "trust", "-U", USER, "-E", "UTF8", "-N"],
            **quietly,
        )
        subprocess.run([*control, "-o", f"-p {port} -k {folder} -h 127.0.0.1", "start"], **quietly)
        try:
            yield f"postgresql://{USER}@127.0.0.1:{port}/"
        finally:
            subprocess.run([*control, "-m", "immediate", "stop"], **quietly)
