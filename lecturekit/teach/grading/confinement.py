"""The system's own walls round a student's code: Landlock and seccomp, or Seatbelt on macOS."""

import ctypes
import errno
import json
import os
import site
import sys
import sysconfig
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lecturekit.paths import DATASETS, PACKAGE

SYSTEM = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/fonts", "/usr/share/zoneinfo"]
SYSTEM += ["/System/Library", "/etc/ld.so.cache", "/etc/localtime", "/dev/urandom"]
# All that computing needs. Not here: sockets, new processes, signals to others, and changes to a
# file's mode, owner or dates, which Landlock does not cover.
SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 umask ioctl
    brk mmap munmap mremap mprotect madvise futex rseq set_robust_list set_tid_address
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday times getrusage sysinfo uname
    poll ppoll select pselect6 sched_yield sched_getaffinity getrandom
    getpid getppid gettid getuid geteuid getgid getegid
"""
CLONE_THREAD = 0x10000
NOBODY = 65534


@cache
def readable() -> list[Path]:
    """Python, its libraries and the course's data. In a checkout, not the folder above those."""
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    python += [f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)]
    python += [*site.getsitepackages(), *(p for p in sys.path if p.endswith("-packages"))]
    places = {path.resolve() for path in [*map(Path, python + SYSTEM), PACKAGE, DATASETS]}
    return sorted(place for place in places if place.exists())


@cache
def system_call_filter() -> Any:
    import pyseccomp as seccomp

    rules, allow = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM)), seccomp.ALLOW
    for name in SYSTEM_CALLS.split():
        with suppress(OSError):  # not every processor has every call
            rules.add_rule(allow, name)
    # Older Landlock lets a file that is opened for reading be truncated.
    for mask, value in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
        rules.add_rule(allow, "openat", seccomp.Arg(2, seccomp.MASKED_EQ, mask, value))
    rules.add_rule(allow, "fcntl", seccomp.Arg(1, seccomp.LT, 5))  # copies and flags, no owners
    rules.add_rule(allow, "fcntl", seccomp.Arg(1, seccomp.EQ, 1030))
    rules.add_rule(allow, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # so that libc falls back on clone
    return rules


@cache
def file_rights() -> list[tuple[Path, Any]]:
    from landlock import FSAccess

    FSAccess.all()  # which asks the kernel what it can enforce, and remembers
    return [(p, FSAccess.READ_FILE | (FSAccess.READ_DIR * p.is_dir())) for p in readable()]


def _landlock(scratch: Path) -> None:
    from landlock import FSAccess, Ruleset

    files = Ruleset()
    for place, rights in file_rights():
        files.allow(place, rules=rights)
    files.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    files.allow(scratch)
    files.apply()


def _become_nobody(scratch: Path) -> None:
    """Files are then guarded only by their modes, so the marker must close its own to others."""
    for path in (scratch, *scratch.iterdir()):
        os.chown(path, NOBODY, NOBODY)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)


def _linux(scratch: Path, disposable: bool) -> None:
    calls = system_call_filter()
    try:
        _landlock(scratch)
    except Exception:
        if not disposable or os.geteuid():
            raise
        _become_nobody(scratch)
    calls.load()


def _macos(scratch: Path) -> None:
    places = " ".join(f"(subpath {json.dumps(str(p), ensure_ascii=False)})" for p in readable())
    profile = f"""(version 1) (deny default) (allow sysctl-read) (allow file-read-metadata)
        (allow file-read* file-map-executable {places})
        (allow file-read* file-write* (literal "/dev/null") (subpath {json.dumps(str(scratch))}))"""
    message = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(profile.encode(), ctypes.c_uint64(0), ctypes.byref(message)):
        raise OSError(f"Seatbelt refused: {message.value!r}")


def confine(scratch: Path, disposable: bool) -> None:
    """From here on, for good: write only in `scratch`, no network and no new process."""
    if sys.platform == "darwin":
        _macos(scratch.resolve())
    else:
        _linux(scratch.resolve(), disposable)
