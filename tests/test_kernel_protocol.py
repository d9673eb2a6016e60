"""The built-in kernel speaks Jupyter's protocol, and shrugs off clients that do not."""

import socket
import struct

import jupyter_kernel_test
import pytest
import zmq
from kernel_client import with_show
from support import PATIENCE

pytestmark = pytest.mark.quick
ready_kernel = pytest.fixture(with_show, scope="module")


@pytest.mark.usefixtures("builtin_kernel")
class TestConformance(jupyter_kernel_test.KernelTests):
    kernel_name = "gonb"
    language_name = "go"
    file_extension = ".go"
    code_hello_world = '%%\nfmt.Println("hello, world")'
    code_stderr = '%%\nfmt.Fprintln(os.Stderr, "oops")'
    code_generate_error = '%%\npanic("oops")'
    code_display_data = [{"code": "%help", "mime": "text/markdown"}]
    code_inspect_sample = "fmt.Println"
    completion_samples = [{"text": "strings.ToUpperS", "matches": {"ToUpperSpecial"}}]
    complete_code_samples = ["func f() {}", "%%\nfmt.Println(1)\n"]
    incomplete_code_samples = ["func f() {", "var s = `", "%%\nx := 1"]
    invalid_code_samples = ["func )"]


@pytest.fixture
def kernel(ready_kernel):
    return ready_kernel


@pytest.fixture
def connect(kernel):
    """Open a bare ZeroMQ socket to one of the kernel's ports."""
    context, sockets = zmq.Context(), []

    def connect(kind, port, **options):
        sockets.append(context.socket(kind))
        sockets[-1].rcvtimeo = 1000 * PATIENCE
        for name, value in options.items():
            setattr(sockets[-1], name, value)
        sockets[-1].connect(f"tcp://{kernel.manager.ip}:{port}")
        return sockets[-1]

    yield connect
    context.destroy(linger=0)


def test_a_silent_cell_shows_nothing_and_takes_no_number(kernel):
    count = kernel.run("").reply["execution_count"]
    answer = kernel.run('%%\nfmt.Println(1)\npanic("x")', silent=True)
    assert [m["msg_type"] for m in answer.messages] == ["status", "status"]
    assert (answer.reply["status"], answer.reply["execution_count"]) == ("error", count)


@pytest.mark.parametrize("stop, later", [(True, "aborted"), (False, "ok")])
def test_a_failed_cell_stops_the_queue(kernel, stop, later):
    requests = [kernel.start(code, stop_on_error=stop) for code in ["!sleep 0.3\noops", "%ls", "%ls"]]
    replies = [kernel.finish(request).reply for request in requests]
    assert [reply["status"] for reply in replies] == ["error", later, later]
    assert all("execution_count" in reply for reply in replies)
    kernel.assert_works()


def test_control_and_heartbeat_answer_while_a_cell_runs(kernel, connect):
    request = kernel.start('%%\nfmt.Print("go")\nfor {}')
    kernel.until_text(request, "go")
    heart = connect(zmq.REQ, kernel.manager.hb_port)
    heart.send(b"ping")
    assert heart.recv() == b"ping"
    for kind in ["kernel_info", "interrupt"]:
        kernel.client.control_channel.send(kernel.client.session.msg(kind + "_request", {}))
        assert kernel.client.get_control_msg(timeout=PATIENCE)["msg_type"] == kind + "_reply"
    assert kernel.finish(request).reply["ename"] == "Interrupted"


def test_cursors_count_code_points(kernel):
    code = '%%\nfmt.Println("😀é", show.Sli)'
    reply = kernel.request("complete_request", code=code, cursor_pos=len(code) - 1)
    assert reply["matches"] == ["Slider"]
    assert code[reply["cursor_start"] : reply["cursor_end"]] == "Sli"
    assert kernel.request("complete_request", code="fmt.Printl", cursor_pos=999)["matches"] == ["Println"]


def test_help_gives_the_course_s_doc_comments(kernel):
    reply = kernel.request("inspect_request", code="%%\nshow.Slider(", cursor_pos=15, detail_level=0)
    assert "func show.Slider(label string" in reply["data"]["text/plain"]
    assert "\n\nSlider " in reply["data"]["text/plain"]


def test_user_expressions_are_evaluated(kernel):
    reply = kernel.run("var n = 6", user_expressions={"good": "n * 7", "bad": "nope"}).reply
    good, bad = reply["user_expressions"]["good"], reply["user_expressions"]["bad"]
    assert good == {"status": "ok", "data": {"text/plain": "42"}, "metadata": {}}
    assert (bad["status"], bad["ename"]) == ("error", "CompileError")


def test_a_client_that_reconnects_during_a_cell_is_asked_and_answered(kernel, connect, tmp_path):
    session, manager = kernel.client.session, kernel.manager
    code = f"!echo started; until [ -e {tmp_path}/go ]; do sleep 0.05; done\n%%\nfmt.Scanln()"
    first = connect(zmq.DEALER, manager.shell_port, identity=b"me")
    request = session.send(first, "execute_request", {"code": code, "allow_stdin": True})
    kernel.until_text(request["header"]["msg_id"], "started")
    first.close()
    shell, stdin = (connect(zmq.DEALER, p, identity=b"me") for p in (manager.shell_port, manager.stdin_port))
    (tmp_path / "go").touch()
    assert session.recv(stdin, mode=0)[1]["msg_type"] == "input_request"
    session.send(stdin, "input_reply", {"value": ""})
    assert session.recv(shell, mode=0)[1]["content"]["status"] == "ok"


def test_bad_messages_are_dropped(kernel, connect, tmp_path):
    session, shell = kernel.client.session, connect(zmq.DEALER, kernel.manager.shell_port)
    good = session.serialize(session.msg("execute_request", {"code": f"!touch {tmp_path}/ran"}))

    def signed(*parts):
        return [good[0], session.sign(parts), *parts]

    for frames in [
        [good[0], b"0" * 64, *good[2:]],
        [good[0], b"", *good[2:]],
        good[:4],
        [b"junk"],
        signed(*good[2:5], b"{"),
        signed(*good[2:5], b'{"code": 7}'),
        signed(b"[]", *good[3:]),
        session.serialize(session.msg("unheard_of_request", {})),
    ]:
        shell.send_multipart(frames)
    session.send(shell, "kernel_info_request", {})
    assert session.recv(shell, mode=0)[1]["msg_type"] == "kernel_info_reply"
    assert not (tmp_path / "ran").exists()
    kernel.assert_works()


def test_peers_that_are_not_clients_block_nobody(kernel, connect):
    greeting = b"\xff" + bytes(8) + b"\x7f\x03\x00" + b"NULL".ljust(52, b"\0")
    address = (kernel.manager.ip, kernel.manager.shell_port)
    openings = [
        b"",
        b"GET / HTTP/1.1\r\n" * 9,
        greeting + b"\x06" + struct.pack(">Q", 1 << 40),
        greeting + b"\x04\x08\x05READY\xff\xff",
    ]
    peers = [socket.create_connection(address) for _ in openings]
    for peer, opening in zip(peers, openings):
        peer.sendall(opening)
    shell = connect(zmq.DEALER, kernel.manager.shell_port)
    kernel.client.session.send(shell, "kernel_info_request", {})
    assert kernel.client.session.recv(shell, mode=0)[1]["msg_type"] == "kernel_info_reply"
    for peer in peers:
        peer.close()
    kernel.assert_works()


def test_clients_come_go_and_stall_during_output(kernel, connect):
    connect(zmq.SUB, kernel.manager.iopub_port, subscribe=b"", rcvhwm=1, rcvbuf=1024)  # never reads
    request = kernel.start("%%\nfor i := range 40 { fmt.Println(i); time.Sleep(20 * time.Millisecond) }")
    answer = kernel.until_text(request, "0")
    for _ in range(5):
        connect(zmq.SUB, kernel.manager.iopub_port, subscribe=b"").close()
    assert kernel.finish(request, answer).stream().split() == [str(i) for i in range(40)]
    for _ in range(70):  # 70 MB in all, more than is queued for anyone
        assert len(kernel.run('%%\nfmt.Print(strings.Repeat("x", 1_000_000))').stream()) == 1_000_000
