"""The vote server, the tally and the activities, with no browser. All of it stays on loopback."""

import asyncio
import json
import socket
import subprocess
import sys
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from tornado import httpclient, netutil, websocket

from lecturekit import DataError, courses
from lecturekit.exercises import Choice, Interval, Number, Several, Slip, bank, right, wrong
from lecturekit.paths import PACKAGE
from lecturekit.teach.hall.shared import Shared
from lecturekit.teach.voting import activities, link, relay, rooms, servers, views
from lecturekit.teach.voting.lecture import Voting
from lecturekit.teach.voting.polls import ActivityPoll, QuestionPoll
from tests.phones import Phone, post

KEY = "a-key-that-only-lecturers-have"
CHOICE = Choice(
    "90.1",
    "Which?",
    [wrong("one", "Slip of one."), right("two", "Because two."), wrong("three", "Slip of three.")],
)
NUMBER = Number("90.2", 0.387, [Slip(0.622, "That is r.")], prompt="R²?", why="It is a share.")


@pytest.fixture(autouse=True)
def _lecturer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    monkeypatch.setenv(relay.KEY_VARIABLE, KEY)
    monkeypatch.setattr(link, "RETRY_SECONDS", 0.02)


def runs(test):
    """Make an ordinary test of a coroutine."""

    def run(request):
        names = test.__code__.co_varnames[: test.__code__.co_argcount]
        asyncio.run(asyncio.wait_for(test(*map(request.getfixturevalue, names)), 60))

    return run


async def until(holds):
    while not holds():
        await asyncio.sleep(0.005)


@asynccontextmanager
async def class_server(lines=500):
    server, sockets = relay.Relay(KEY, lines), netutil.bind_sockets(0, "127.0.0.1")
    server.add_sockets(sockets)
    server.address = f"http://127.0.0.1:{sockets[0].getsockname()[1]}"
    yield server
    server.stop()
    await server.close_all_connections()


@asynccontextmanager
async def lecture(server, *polls):
    if isinstance(server, relay.Relay):
        server = servers.ClassServer(server.address)
    voting = Voting(
        SimpleNamespace(name="90-trial", title="A <trial>", path=Path("90-trial.ipynb")),
        list(polls),
        server,
        Shared(),
    )
    voting.start()
    try:
        await until(lambda: voting.address or voting.fault)
        yield voting
    finally:
        voting.task.cancel()
        await asyncio.wait([voting.task])


async def everyone(voting, phones, answers):
    for phone, answer in zip(phones, answers, strict=True):
        await phone.until(lambda state: state["open"] and state["round"] == voting.poll.round.id)
        assert await phone.vote(answer) == 200
    await until(lambda: len(voting.poll.round.votes) >= len(phones))


def voted(question, *rounds):
    poll = QuestionPoll(question)
    for round, answers in zip((poll.first, poll.second), rounds, strict=False):
        for phone, answer in enumerate(answers):
            poll.receive(round, str(phone), [answer] if isinstance(answer, str) else answer)
    return poll


def activity(key):
    return activities.of_lesson(courses.ours().lesson(key).notebook)[0]


# The server


@runs
async def test_two_votes_and_the_page_of_what_was_hard(tmp_path):
    polls = QuestionPoll(NUMBER), QuestionPoll(CHOICE)
    async with class_server() as server, lecture(server, *polls) as voting:
        phones = [Phone(voting.address) for _ in range(4)]
        voting.go(0, "first")
        await everyone(voting, phones, ["0.39", "38.7%", "0,387", "0.62"])
        voting.go(1, "first")
        assert "75% right" in voting.report.read_text("utf-8")  # saved as the lecture goes
        await everyone(voting, phones, "ACCA")
        assert await phones[3].vote("B") == 200  # a change of mind
        await until(lambda: "B" in polls[1].first.votes.values())
        assert "%" not in voting.state()["html"]
        voting.go(1, "spread")
        await phones[0].until(lambda state: not state["open"])
        assert await phones[0].vote("B") == 409
        voting.go(1, "second")
        await everyone(voting, phones, "BBBA")
        voting.go(1, "answer")
        assert "Commonest slip: C.</b> Slip of three." in voting.state()["html"]
        for stage in ("second", "spread", "first"):  # whoever has seen the answer cannot vote
            voting.go(1, stage)
            assert not voting.state()["open"]
    page = voting.report.read_text("utf-8")
    assert page.index("25%, then 75% right") < page.index("<h2>75% right")
    assert "A &lt;trial&gt;" in page and voting.report.parent == (tmp_path / "votes").resolve()
    assert "127.0.0.1" not in page and not any(phone.name in page for phone in phones)
    async with class_server() as server, lecture(server, QuestionPoll(CHOICE)) as later:
        later.go(0, "first")
        await everyone(later, [Phone(later.address)], "B")
    assert voting.report.read_text("utf-8") == page != later.report.read_text("utf-8")


@runs
async def test_the_server_is_sent_the_same_whatever_the_answer_is():
    other = Choice("90.1", "Which?", [right("one", "1"), wrong("two", "2"), wrong("three", "3")])
    pairs = [(CHOICE, other), (NUMBER, Number("90.2", 0.5, prompt="R²?"))]
    async with class_server() as server:
        for pair in pairs:
            async with lecture(server, *map(QuestionPoll, pair)) as voting:
                sent = []
                voting.link.send = lambda message, sent=sent: sent.append(message["show"]["page"])
                for at in (0, 1):
                    for stage in QuestionPoll.stages:
                        voting.go(at, stage)
                sent = [page | {"id": ""} for page in sent]
                assert sent[:4] == sent[4:]


@runs
async def test_only_the_key_opens_a_room_and_lecturers_have_one_each(monkeypatch, capsys):
    async with class_server() as server, lecture(server, QuestionPoll(CHOICE)) as first:
        async with lecture(server, QuestionPoll(NUMBER)) as second:
            assert first.address != second.address
            first.go(0, "first")
            await everyone(first, [Phone(first.address)], "A")
            assert (await Phone(second.address).look())["page"] is None
        with pytest.raises(httpclient.HTTPClientError, match="403"):
            await websocket.websocket_connect(f"ws{first.address[4:]}/lecturer?run=1")
        monkeypatch.setenv(relay.KEY_VARIABLE, KEY[::-1])
        async with lecture(server, QuestionPoll(NUMBER)) as third:
            third.go(0, "first")
            assert third.state()["down"] and "does not take the key" in capsys.readouterr().err
        assert (await Phone(first.address).look())["open"]


@runs
async def test_phones_stay_joined_for_the_next_deck_and_cannot_vote_in_between():
    async with class_server() as server:
        async with lecture(server, QuestionPoll(CHOICE)) as first:
            first.go(0, "first")
            await (phone := Phone(first.address)).until(lambda state: state["open"])
        await phone.until(lambda state: not state["linked"])
        assert await phone.vote("A") == 409
        async with lecture(server, QuestionPoll(NUMBER)) as second:
            second.go(0, "first")
            await everyone(second, [phone], ["0.4"])


def window_says(voting, name, value):
    voting.shared.receive({"name": name, "value": value, "stamp": 1})


@runs
async def test_a_restart_brings_back_the_votes_of_the_open_windows_alone():
    def polls():
        return QuestionPoll(NUMBER), ActivityPoll(activity("07"))

    afresh = {"polls": [0], "at": 5}
    async with class_server() as server:
        async with lecture(server, *polls()) as first:
            window_says(first, "vote:lecture", "Monday")
            phones = [Phone(first.address) for _ in range(3)]
            first.go(0, "first")
            await everyone(first, phones[:1], ["0.62"])
            window_says(first, "vote:again", afresh)
            await everyone(first, phones, ["0.387", "0.62", "0.387 kg"])
            first.go(0, "answer")
            first.go(1, "first")
            await everyone(first, phones[:2], ["go"] * 2)
            card = (await phones[0].until(lambda state: state["card"]))["card"]
        assert "kg" not in first.record.read_text("utf-8")
        await phones[0].until(lambda state: not state["linked"])

        async with lecture(server, *polls()) as second:
            window_says(second, "vote:lecture", "Monday")
            window_says(second, "vote:again", afresh)
            second.go(0, "first")
            assert second.state()["count"] == ["3", "votes"] and not second.state()["open"]
            second.go(1, "first")
            assert second.state()["count"] == ["2", "samples"]
            await everyone(second, phones, ["go"] * 3)
            assert second.state()["count"] == ["3", "samples"]
            assert (await phones[0].until(lambda state: state["card"]))["card"] == card
        (page,) = (each.read_text("utf-8") for each in Path("votes").iterdir())
        assert "<h2>0% right" in page and "<h2>67% right" in page

        async with lecture(server, *polls()) as third:
            window_says(third, "vote:lecture", "Tuesday")
            third.go(0, "first")
            assert third.state()["count"] == ["0", "votes"]
            await everyone(third, [Phone(third.address)], ["1"])
            third.finish()
        assert third.report.exists() and not third.record.exists()


@runs
async def test_size_and_rate_have_limits_that_are_not_by_address(monkeypatch):
    monkeypatch.setattr(rooms, "MOST_PHONES", 30)
    monkeypatch.setattr(rooms, "PER_SECOND", 0)
    async with class_server() as server, lecture(server, QuestionPoll(NUMBER)) as voting:
        voting.go(0, "first")
        phone, hasty, *others = [Phone(voting.address) for _ in range(30)]
        await everyone(voting, [phone, hasty], ["1", "2"])
        good = {"phone": phone.name, "round": phone.state["round"], "answer": ["1"]}
        answers = ("1", [], [1], ["1"] * 9, ["1" * 41], None)
        faults = [b"", b"\xff", b"[" * 999, [], good | {"phone": 1}, good | {"phone": "Ann"}]
        for body in (*faults, *(good | {"answer": answer} for answer in answers)):
            assert (await post(f"{voting.address}/vote", body))[0] == 400, body
        assert (await post(f"{voting.address}/vote", good | {"more": "x" * 1000}))[0] == 400
        assert (await post(f"{server.address}/000000/vote", good))[0] == 404
        assert [await hasty.vote("2") for _ in range(rooms.BURST)][-1] == 429
        await everyone(voting, others, ["3"] * 28)
        assert await post(f"{voting.address}/vote", good | {"phone": "0" * 32}) == (
            503,
            {"refused": "This room is full."},
        )
        monkeypatch.setattr(rooms, "GONE_AFTER", 0)
        server.sweep()
        await until(lambda: voting.phones == 0)
        assert voting.state()["count"] == ["30", "votes"]


@runs
async def test_phones_beyond_the_lines_that_can_be_held_are_told_to_ask_again():
    async with class_server(lines=8) as server, lecture(server, QuestionPoll(CHOICE)) as voting:
        phones = [Phone(voting.address) for _ in range(5)]
        for phone in phones:
            await phone.look()
        held = [asyncio.create_task(phone.look(wait=True)) for phone in phones[:4]]
        await until(lambda: server.held == 4)
        assert (await phones[4].look(wait=True))["pause"]
        voting.go(0, "first")
        assert all(state["open"] for state in await asyncio.gather(*held))
        await everyone(voting, phones, "AAAAA")
    assert server.connected == 0


@runs
async def test_its_own_server_is_started_again_and_a_private_sample_stays_the_same():
    own = servers.OwnServer("127.0.0.1")
    async with lecture(own, ActivityPoll(activity("07"))) as voting:
        started = psutil.Process(own.process.pid)  # on Windows, a launcher whose child is Python
        listening = [line for p in (started, *started.children()) for line in p.net_connections()]
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        voting.go(0, "first")
        phones, address = [Phone(voting.address) for _ in range(2)], voting.address
        await everyone(voting, phones, ["go"] * 2)
        cards = [(await phone.until(lambda state: state["card"]))["card"] for phone in phones]
        assert cards[0] != cards[1]
        own.process.kill()
        await until(lambda: voting.state()["down"])
        await until(lambda: not voting.state()["down"])
        await everyone(voting, phones[:1], ["go"])
        assert (await phones[0].until(lambda state: state["card"]))["card"] == cards[0]
        assert voting.address == address and voting.state()["count"] == ["2", "samples"]
        process = own.process
    assert process.poll() is not None


@runs
async def test_the_server_logs_nothing_of_a_request_and_loads_no_lesson(capfd):
    own = servers.OwnServer("127.0.0.1")
    async with lecture(own, QuestionPoll(CHOICE)) as voting:
        for path, body in (("vote", b"{"), ("vote", b"x" * 2000), ("nowhere", b""), ("a b", b"")):
            with suppress(ValueError):  # Tornado's own refusals are not JSON
                assert (await post(f"{voting.address}/{path}", body))[0] == 400
        await Phone(voting.address).look()
    assert capfd.readouterr().err == ""
    code = f"import sys, {relay.__name__}; print([m for m in sys.modules if 'exercises' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


@runs
async def test_a_rehearsal_does_not_use_up_a_question():
    async with class_server() as server, lecture(server, QuestionPoll(CHOICE)) as voting:
        phones = [Phone(voting.address) for _ in range(3)]
        voting.go(0, "first")
        await everyone(voting, phones[:1], "B")
        for place in ((0, "answer"), (None, ""), (0, "first")):
            voting.go(*place)
        assert not voting.state()["open"]
        voting.go(None, "")
        await asyncio.gather(*(phone.look() for phone in phones))
        await until(lambda: voting.phones == 3)
        voting.go(0, "first")
        await everyone(voting, phones, "AAC")
        assert voting.poll.tally().right == [0]


def test_the_laptops_address_is_that_of_its_busiest_network(monkeypatch):
    networks = {
        "lo": ("127.0.0.1", True, 900),
        "cable": ("10.0.0.5", False, 800),
        "unset": ("169.254.3.3", True, 700),
        "wifi": ("192.168.1.20", True, 600),
        "tunnel": ("10.8.0.2", True, 500),
    }

    def lists(name, entry):
        monkeypatch.setattr(psutil, name, lambda **_: {n: entry(*v) for n, v in networks.items()})

    lists("net_if_addrs", lambda ip, *_: [SimpleNamespace(family=socket.AF_INET, address=ip)])
    lists("net_if_stats", lambda _, up, __: SimpleNamespace(isup=up))
    lists("net_io_counters", lambda *each: SimpleNamespace(bytes_recv=each[2]))
    monkeypatch.delattr(socket, "socket")
    assert servers.own_address() == "192.168.1.20"
    del networks["wifi"], networks["tunnel"]
    with pytest.raises(OSError, match="no network"):
        servers.own_address()


def test_a_key_is_needed_and_never_travels_in_the_clear(monkeypatch):
    for typed in ("vote.example.edu/a/", "HTTPS://vote.example.edu/a", "vote.example.edu/a?"):
        assert servers.ClassServer(typed).address == "https://vote.example.edu/a"
    for address, cause in {
        "http://vote.example.edu": "https://",
        "a:b": "not an",
        "/": "not an",
    }.items():
        with pytest.raises(DataError, match=cause):
            servers.ClassServer(address)
    monkeypatch.setenv(relay.KEY_VARIABLE, "short")
    with pytest.raises(DataError, match=relay.KEY_VARIABLE):
        servers.ClassServer("https://vote.example.edu")


# The tally


def test_spellings_of_one_answer_share_a_row_and_a_rare_right_one_does_not_stand_out():
    wild = [str(n) for n in (1, 2, 3) for _ in range(3)]
    tally = voted(NUMBER, ["0.62", "0,622", "r = 0.62", "62.2%", *wild, "7", "0.39"]).tally()
    shown = [(row.text, *row.counts) for row in tally.rows(revealed=False)]
    assert shown == [("≈ 0.62", 4), ("1", 3), ("2", 3), ("3", 3), ("Others", 2)]
    assert [row.text for row in tally.rows(revealed=True) if row.right] == ["0.39"]
    assert (tally.right, tally.slips[0].message) == ([1], "That is r.")


def test_ticks_and_intervals_take_votes():
    several = Several("90.3", "Which?", [right("a", ""), wrong("b", "Not b."), right("c", "")])
    tally = voted(several, [["C", "A"], ["A"], ["A", "B"], ["B", "C"], ["Z"]]).tally()
    assert [row.counts for row in tally.rows(True)] == [[3], [2], [2]]
    assert (tally.totals, tally.right, tally.slips[0].counts) == ([4], [1], [2])
    poll = voted(Interval("90.4", (-1.5, 2.5)), [["2.5", "−1,5"], ["-1.5", "9"], ["1"], ["a", "1"]])
    assert list(poll.first.votes.values()) == ["−1.5 to 2.5", "−1.5 to 9"]
    assert poll.tally().right == [1]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text(max_size=40) | st.text("0123456789.,-%</e <b>", max_size=8), max_size=3))
def test_a_vote_keeps_its_verdict_and_none_of_its_text(answer):
    for question in (CHOICE, NUMBER, Interval("90.4", (1, 2)), Number("90.5", 1e-5)):
        if counted := question.counted_as(answer):
            assert set(counted) <= set("ABC0123456789.−+e<to ")
            same = "".join(answer) if question.listed else answer
            assert question.judge(counted) == question.judge(same)


def test_a_share_is_never_rounded_to_none_or_all():
    assert [views.percent(n, 300) for n in (0, 1, 150, 299, 300)] == [
        "0%",
        "1%",
        "50%",
        "99%",
        "100%",
    ]


def test_every_question_of_the_course_counts_its_answer_and_its_slips():
    for lesson in courses.ours().lessons:
        for question in (each.for_pages() for each in bank.questions(lesson.key).values()):
            if question.ballot:
                values = [question.solved, *(slip.value for slip in getattr(question, "slips", []))]
                answers = [[str(part) for part in np.ravel(value)] for value in values]
                tally = voted(question, answers).tally()
                judged = Counter(question.judge(value).status for value in values)
                assert (tally.right, tally.totals) == ([judged["right"]], [len(values)]), (
                    question.id
                )
                assert sum(slip.counts[0] for slip in tally.slips) == judged["slip"], question.id


# The activities


def test_a_discovery_in_noise_is_what_scipy_calls_significant():
    noise, rng = activity("04"), np.random.default_rng(1)
    studies = [noise.draw(rng) for _ in range(300)]
    found = [stats.pearsonr(each.marker, each.memory).pvalue < 0.05 for each in studies]
    assert [("discovery" in noise.own(each).readout) for each in studies] == found
    assert f" {sum(found)} of 300 " in noise.together(studies, True).readout and 5 < sum(found) < 25


def test_the_intervals_are_statsmodels_and_about_15_of_300_miss():
    intervals, rng = activity("07"), np.random.default_rng(1)
    studies = [intervals.draw(rng) for _ in range(300)]
    limits = np.array([sm.OLS(s.fat, sm.add_constant(s.bmi)).fit().conf_int()[1] for s in studies])
    assert limits == pytest.approx(np.array([(s.lower, s.upper) for s in studies]))
    missed = ((limits[:, 0] > 1.4) | (limits[:, 1] < 1.4)).sum()
    assert intervals.together(studies, True).readout.startswith(f"{missed} of 300 ")
    assert 5 < missed < 25 and "truth" not in json.dumps(
        views.packed(intervals.together(studies, False))["head"]
    )


def test_a_line_drawn_on_least_squares_ties_with_it():
    sketch = activity("05")
    dots, (low, high) = sketch.panel.marks[0], sketch.panel.ylim
    fit = sm.OLS(dots.y, sm.add_constant(dots.x)).fit()
    ends = (fit.params[0] + fit.params[1] * np.array(sketch.panel.xlim) - low) / (high - low)
    line = sketch.result(list(map(str, ends)), None)
    assert line == pytest.approx(fit.params)
    assert sketch.together([line], True).readout.count(f"{fit.ssr:,.0f}") == 2
    for answer in (["nan", "0"], ["1e9", "0"], ["0"], ["a", "b"]):
        assert sketch.result(answer, None) is None


def test_a_pile_has_numpys_counts():
    values, edges = np.random.default_rng(0).uniform(-1, 1, 500), np.linspace(-1, 1, 21)
    pile = activities.Pile(values, edges)
    tops = Counter(pile.bins)
    assert [tops[i] for i in range(20)] == list(np.histogram(values, edges)[0])
    assert len({*zip(pile.bins, pile.levels, strict=True)}) == 500 and pile.ylim[1] > max(
        tops.values()
    )


@pytest.mark.parametrize(
    ("key", "answer"), [("02", ["30"]), ("04", ["go"]), ("05", ["0", "1"]), ("07", ["go"])]
)
def test_an_activity_draws_any_number_of_results(key, answer):
    poll = ActivityPoll(activity(key))
    for count in (0, 1, 3, 120):
        for phone in range(count):
            poll.receive(poll.first, str(phone), answer)
        for revealed in (False, True):
            scene, note = poll.outcome(revealed)
            assert scene.panels and "nan" not in scene.readout, scene.readout
            assert bool(note) == (revealed and answer == ["go"] and count < 100)
    assert len(poll.first.votes) == 120


def test_the_activity_in_the_docs_works():
    page, names = (PACKAGE.parent / "docs/voting.md").read_text("utf-8"), {}
    exec(page.split("```python")[1].split("```")[0], names)
    scene, note = ActivityPoll(*names["ACTIVITIES"]).drawn(revealed=True)
    assert np.isnan(scene.panels[0].marks[0].x).sum() == 100 and "100 more" in note
