import getpass
import re
import shutil
import socket
import stat
import subprocess
from urllib.parse import urlsplit

import psutil
import pytest

from lexapp.files import limits
from lexapp.overview.sample import SAMPLE
from tests.conftest import ROOT
from tests.installation import PASSWORD, Visitor, free_port, is_gone, printed_link, wait_until
from tests.needs import need


def answer_to_headers(port, length, *headers):
    """Announces an upload and sends none of it."""
    lines = ["POST /projects/new/ HTTP/1.1", "Host: localhost", f"Content-Length: {length}", *headers, "", ""]
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall("\r\n".join(lines).encode())
        first_line = (stream := connection.makefile()).readline()
        return first_line if " 100 " in first_line else first_line + stream.read()


def upload_a_reference(visitor, address, padding=0):
    project = visitor.submit(
        f"{address}/projects/new/", {"name": "Verbs", "kind": "valency", "language": "fr"}
    )
    table = (SAMPLE / "references/valency-fr.tsv").read_bytes() + b"\n" * padding
    return visitor.submit(f"{project.url}resources/add/reference/", files={"content": ("verbs.tsv", table)})


def test_a_server_from_its_first_start_to_its_death(installation):
    lab, port, visitor = installation(), free_port(), Visitor()
    lab.home.mkdir(mode=0o755)
    server = lab.start("serve", "--port", port)
    link = printed_link(server)
    assert link.startswith(f"http://127.0.0.1:{port}/")
    home = visitor.sign_up(link, "first")
    assert "Your projects" in home.text
    assert "default-src 'self'" in home.headers["Content-Security-Policy"]
    assert Visitor().get(link).status_code == 404
    assert {stat.S_IMODE(path.stat().st_mode) for path in lab.home.iterdir()} == {0o600}
    assert lab.run("serve", "--port", port, status=2).startswith(f"lexapp: port {port} is in use")
    assert "already running" in lab.run("serve", "--port", 0, status=2)

    reset = lab.run("reset-password", "First", "--port", port).strip()
    assert (
        "new password is set"
        in visitor.submit(reset, {"new_password1": PASSWORD, "new_password2": PASSWORD}).text
    )

    cookies = "Cookie: " + "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
    forged, patient = re.sub(r"=\w+", "=forgedforged", cookies), "Expect: 100-continue"
    for headers in [(), (forged, patient), ("Authorization: Bearer forged", patient)]:
        assert re.match(
            r"(?s)HTTP/1.1 401.*Sign in before", answer_to_headers(port, 5 * limits.MIB, *headers)
        )
    token = re.search(
        r"lexapp_\w{40}", visitor.submit(f"{home.url}account/tokens/", {"name": "script"}).text
    )[0]
    for credentials in (cookies, f"Authorization: Bearer {token}"):
        assert " 100 " in answer_to_headers(port, 5 * limits.MIB, credentials, patient)
    too_large = answer_to_headers(port, 2 * limits.UPLOAD_BYTES, cookies, patient)
    assert re.match(r"(?s)HTTP/1.1 413.*limit is 512 MB", too_large)

    process = psutil.Process(server.pid)
    for worker in process.children():
        worker.kill()
    resource = upload_a_reference(visitor, f"http://127.0.0.1:{port}")
    wait_until(lambda: "/confirm/" in visitor.get(resource.url).text)
    workers = process.children()
    assert len(workers) == 2
    server.kill()
    wait_until(lambda: all(map(is_gone, workers)))
    assert printed_link(lab.start("serve", "--port", port, "--no-workers")) == f"http://127.0.0.1:{port}/"


def test_servers_and_workers_that_start_together_share_postgresql(installation, postgres_url):
    lab, visitor = installation(DATABASE_URL=postgres_url), Visitor()
    servers = [lab.start("serve", "--port", 0, "--no-workers") for _ in range(2)]
    for _ in range(2):
        lab.start("worker")
    first, second = map(printed_link, servers)
    visitor.sign_up(first, "first")
    assert Visitor().get(second).status_code == 404
    resource = upload_a_reference(visitor, f"http://{urlsplit(second).netloc}")
    on_first = resource.url.replace(urlsplit(second).netloc, urlsplit(first).netloc)
    wait_until(lambda: "/confirm/" in visitor.get(on_first).text)
    assert not (lab.home / "lexapp.sqlite3").exists()


@pytest.fixture
def nginx(tmp_path):
    """The documented configuration, on loopback and with a certificate made here."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    need(program and shutil.which("openssl"), "needs nginx and openssl")
    subject = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    words = f"openssl req -x509 -newkey rsa:2048 -nodes -keyout lexapp.key -out lexapp.crt {subject}".split()
    subprocess.run(words, cwd=tmp_path, check=True, capture_output=True)
    outer, inner = free_port(), free_port()
    site = re.search(r"(?s)```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text())[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{outer}").replace(":8000", f":{inner}")
    assert site.count("listen") == site.count("listen 127.0.0.1") == 1
    site = re.sub(r"/etc/ssl/\w+", str(tmp_path), site)
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = f"daemon off; user {getpass.getuser()} nogroup; pid pid; events {{}}"
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        wait_until(lambda: (tmp_path / "pid").exists() or process.poll())
        yield f"https://127.0.0.1:{outer}", inner
        process.terminate()


def test_the_documented_https_set_up_works_behind_nginx(installation, nginx, tmp_path):
    (address, port), visitor = nginx, Visitor()
    lab = installation(LEXAPP_URL=address)
    assert "no issues (0 silenced)" in lab.run("check", "--deploy", "--fail-level", "WARNING")
    visitor.verify = str(tmp_path / "lexapp.crt")
    home = visitor.sign_up(printed_link(lab.start("serve", "--port", port, "--no-workers")), "first")
    assert (home.url, "Strict-Transport-Security" in home.headers) == (f"{address}/", True)
    assert [cookie.secure for cookie in visitor.cookies] == [True, True]
    assert visitor.get(f"{address}/static/lexapp.css").ok
    assert re.search(r"/resources/\d+/$", upload_a_reference(visitor, address, 2 * limits.MIB).url)
    assert f'value="{address}/join/' in visitor.submit(f"{address}/administration/people/").text
    assert visitor.get(f"http://127.0.0.1:{port}/account/").url == f"{address}/account/"


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({"LEXAPP_URL": "lexapp.example.org"}, "LEXAPP_URL must be"),
        ({"DATABASE_URL": "mysql://lexapp"}, "DATABASE_URL must"),
    ],
)
def test_a_wrong_setting_gets_one_line(installation, environment, message):
    [line] = installation(**environment).run("serve", "--port", 0, status=2).splitlines()
    assert message in line


def test_any_word_prints_in_an_ascii_locale(installation):
    ascii_only = installation(LC_ALL="C", PYTHONIOENCODING="ascii")
    assert "été.tsv" in ascii_only.run("agreement", "été.tsv", status=2)
