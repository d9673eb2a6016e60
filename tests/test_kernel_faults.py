"""Whatever a cell does, the next one works, and nothing outlives the kernel."""

import contextlib
import os
import signal
import subprocess
import sys

import psutil
import pytest
from kernel_client import Kernel, with_show
from support import PATIENCE, all_gone, wait_for

ready_kernel = pytest.fixture(with_show, scope="module")

# It ignores SIGINT, and has a grandchild in a process group of its own that does too.
STUBBORN = """%%
signal.Ignore(os.Interrupt, syscall.SIGTERM)
child := exec.Command("sh", "-c", "sleep 1000 & echo started; wait")
child.Stdout, child.SysProcAttr = os.Stdout, &syscall.SysProcAttr{Setpgid: true}
child.Start()
for {}
"""
MEMORY_BOUND = 200 << 20


@pytest.fixture
def kernel(ready_kernel):
    yield ready_kernel
    ready_kernel.assert_works()


def interrupt(kernel, request, answer=None):
    """Interrupt a cell, and see that it takes all its processes with it."""
    guard = min(kernel.process.children(), key=psutil.Process.create_time)
    started = [p for p in kernel.process.children(recursive=True) if p != guard]
    kernel.manager.interrupt_kernel()
    answer = kernel.finish(request, answer)
    assert [error["ename"] for error in answer.of("error")] == ["Interrupted"]
    wait_for(lambda: all_gone(started), "the cell's processes to end", timeout=30)
    return answer


@pytest.mark.parametrize("code", [STUBBORN, "!trap '' INT; echo started; sleep 1000 & sleep 1000"])
def test_interrupt_stops_a_cell_that_ignores_it(kernel, code):
    request = kernel.start(code)
    kernel.until_text(request, "started")
    interrupt(kernel, request)


def test_interrupt_stops_a_build(kernel, tmp_path):
    slow = tmp_path / "slow"
    slow.write_text(f"#!/bin/sh\ntouch {tmp_path}/building\nsleep 1000\n")
    slow.chmod(0o755)
    request = kernel.start(f"%goflags -toolexec={slow}\nfunc unfinished() {{}}\n%%")
    wait_for((tmp_path / "building").exists, "the build")
    interrupt(kernel, request)
    assert "unfinished" not in kernel.run('%goflags ""\n%ls').stream()


def test_a_program_may_tidy_up_when_interrupted(kernel):
    code = """%%
ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt)
fmt.Print("started")
<-ctx.Done()
fmt.Print("tidied")"""
    request = kernel.start(code)
    kernel.until_text(request, "started")
    assert interrupt(kernel, request).stream() == "tidied"


def test_interrupt_while_idle_does_nothing(kernel):
    kernel.manager.interrupt_kernel()
    assert kernel.request("kernel_info_request")["status"] == "ok"


@pytest.mark.parametrize(
    "loop",
    [
        'fmt.Println("again and again")',
        'fmt.Print("é"); fmt.Fprint(os.Stderr, "panic: ")',
        'show.Printf("again")',
    ],
)
def test_endless_output_is_cut(kernel, loop):
    request = kernel.start("%%\nfor { " + loop + " }")
    answer = kernel.until_text(request, "Output cut")
    assert kernel.process.memory_info().rss < MEMORY_BOUND
    answer = interrupt(kernel, request, answer)
    for stream in "stdout", "stderr":
        assert answer.stream(stream).count("Output cut") <= 1
        assert len(answer.stream(stream).encode()) < 1_200_000
        assert answer.stream(stream).count("\n") < 11_000
    assert len(answer.of("display_data")) <= 1001


def test_a_crash_after_the_cut_is_still_reported(kernel):
    assert "panic: late" in kernel.run('%%\nfmt.Print(strings.Repeat("x", 3<<20))\npanic("late")').report


def test_a_line_shows_at_once_and_split_characters_survive(kernel):
    code = """%%
for _, b := range []byte("é😀!") { os.Stdout.Write([]byte{b}); time.Sleep(60 * time.Millisecond) }
time.Sleep(time.Hour)"""
    request = kernel.start(code)
    assert kernel.until_text(request, "!").stream() == "é😀!"
    interrupt(kernel, request)


def test_text_and_displays_keep_their_order_to_the_last(kernel):
    for _ in range(10):
        answer = kernel.run(
            '%%\nfor i := range 20 { fmt.Print(2*i); show.Printf("%d", 2*i+1) }\nfmt.Print(40)'
        )
        contents = [m["content"] for m in answer.messages[2:-1]]
        assert [c.get("text") or c["data"]["text/plain"] for c in contents] == [str(i) for i in range(41)]


def test_nonsense_on_the_display_pipe_is_an_error(kernel):
    code = '%%\nos.WriteFile(os.Getenv("GONB_PIPE"), []byte("\\x03abc"), 0)\ntime.Sleep(time.Hour)'
    assert "cannot be shown" in kernel.run(code).report


SCAN = '%%\nvar a, b int\nfmt.Print("numbers? ")\n_, err := fmt.Scan(&a, &b)\nfmt.Print(a+b, err)'


@pytest.mark.parametrize(
    "code, lines, output",
    [
        (SCAN, ["2", "3"], "numbers? 5 <nil>"),
        (SCAN, ["2", "\x04"], "numbers? 2 EOF"),
        ("%with_inputs\n!true; head -n 1; true", ["typed"], "typed\n"),
    ],
)
def test_reading_asks_the_client(kernel, code, lines, output):
    request = kernel.start(code, allow_stdin=True)
    for line in lines:
        assert kernel.client.get_stdin_msg(timeout=PATIENCE)["parent_header"]["msg_id"] == request
        kernel.client.input(line)
    assert kernel.finish(request).stream() == output
    kernel.assert_no_question()


def test_a_program_can_ask_with_its_own_prompt(kernel):
    code = """%%
type request struct { Prompt string; Password bool }
gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.InputRequest", request{})
out, _ := os.OpenFile(os.Getenv("GONB_PIPE"), os.O_WRONLY, 0)
data := map[string]any{"gonb/jupyter_input": request{"PIN", true}}
gob.NewEncoder(out).Encode(struct{ Data map[string]any }{data})
var pin string
fmt.Scan(&pin)
fmt.Print(len(pin))"""
    request = kernel.start(code, allow_stdin=True)
    assert kernel.client.get_stdin_msg(timeout=PATIENCE)["content"] == {"prompt": "PIN", "password": True}
    kernel.client.input("1234")
    assert kernel.finish(request).stream() == "4"
    kernel.assert_no_question()


def test_reading_sees_the_end_where_no_input_is_allowed(kernel):
    assert kernel.run(SCAN).stream() == "numbers? 0 EOF"


def test_a_question_can_be_interrupted(kernel):
    request = kernel.start(SCAN, allow_stdin=True)
    kernel.client.get_stdin_msg(timeout=PATIENCE)
    interrupt(kernel, request)


@pytest.mark.parametrize(
    "code, words",
    [
        ("%%\nos.Exit(3)", "exit status 3"),
        ("%%\n<-make(chan int)", "deadlock"),
        ("func f(n int) int { return f(n+1) + 1 }\n%%\nf(0)", "stack overflow"),
        ("%%\nvar p *int\nfmt.Print(*p)", "3 | fmt.Print(*p)"),
        ("%%\nsyscall.Kill(os.Getpid(), syscall.SIGKILL)", "killed"),
    ],
)
def test_a_crash_is_one_short_error(kernel, code, words):
    answer = kernel.run(code)
    assert words in answer.report
    assert len(answer.report.splitlines()) < 10
    assert not answer.of("stream")


def start_stubborn(kernel):
    """Return the kernel's processes, once it has one in the background and more in a running cell."""
    background = psutil.Process(int(kernel.run("!sleep 1000 & echo $!").stream()))
    kernel.until_text(kernel.start(STUBBORN), "started")
    assert list(kernel.tmp.iterdir())
    return [kernel.process, background, *kernel.process.children(recursive=True)]


@pytest.mark.parametrize("how", ["shutdown", signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_ended_kernel_leaves_nothing(builtin_kernel, tmp_path, how):
    with Kernel(builtin_kernel, tmp_path) as kernel:
        processes = start_stubborn(kernel)
        if how == "shutdown":
            assert kernel.client.shutdown(reply=True, timeout=PATIENCE)["content"]["status"] == "ok"
        else:
            os.killpg(kernel.process.pid, how)
        wait_for(lambda: all_gone(processes), "the processes to end", timeout=60)
        assert not list(kernel.tmp.iterdir())


def test_a_stop_sent_to_every_descendant_is_an_interrupt(builtin_kernel, tmp_path):
    """VS Code signals a kernel's descendants before the kernel, and does not name the notebook."""
    with Kernel(builtin_kernel, tmp_path) as kernel:
        assert "does not tell the kernel which notebook" in str(kernel.run("%%\nzebras()").of("error"))
        for code in '%%\nfmt.Print("started")\nfor {}', "!echo started; sleep 1000":
            request = kernel.start(code)
            kernel.until_text(request, "started")
            for process in *kernel.process.children(recursive=True), kernel.process:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.send_signal(signal.SIGINT)
            assert [error["ename"] for error in kernel.finish(request).of("error")] == ["Interrupted"]
        processes = start_stubborn(kernel)
        kernel.process.kill()
        wait_for(lambda: all_gone(processes), "the processes to end", timeout=60)


def test_an_orphaned_kernel_leaves_nothing(builtin_kernel, tmp_path):
    script = f"""
import pathlib, time, kernel_client, test_kernel_faults as t
kernel = kernel_client.Kernel({builtin_kernel!r}, pathlib.Path({str(tmp_path)!r}))
print(*(p.pid for p in t.start_stubborn(kernel)), flush=True)
time.sleep(1000)"""
    here = os.path.dirname(__file__)
    with subprocess.Popen([sys.executable, "-c", script], cwd=here, stdout=subprocess.PIPE) as server:
        processes = [psutil.Process(int(pid)) for pid in server.stdout.readline().split()]
        server.kill()
    assert processes
    wait_for(lambda: all_gone(processes), "the processes to end", timeout=60)
    assert not list((tmp_path / "tmp").iterdir())


def test_the_next_kernel_clears_up_after_one_that_died_with_its_guard(builtin_kernel, tmp_path):
    with Kernel(builtin_kernel, tmp_path) as living, Kernel(builtin_kernel, tmp_path) as dead:
        living.assert_works()
        processes = [*dead.process.children(), dead.process]
        for process in processes:
            process.kill()
        wait_for(lambda: all_gone(processes), "the kernel to die")
        before = set(dead.tmp.iterdir())
        with Kernel(builtin_kernel, tmp_path):
            assert len(before) == 2
            assert len(before & set(dead.tmp.iterdir())) == 1
        living.assert_works()
