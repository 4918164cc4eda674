#!/bin/bash
# Double-click this file to open the course on a Mac.

fail() {
  printf '%s\n' "$@"
  read -r -p "Press Return to finish. "
  exit 1
}

cd -- "$(dirname -- "$0")" || fail "The course's folder could not be opened."
[ -f course.py ] || fail "This file needs the rest of its folder. Put it back beside course.py."

# Where python.org's installer and Homebrew put Python, in case the shell has not been told.
PATH=$PATH:/usr/local/bin:/opt/homebrew/bin
for name in python3.14 python3.13 python3.12 python3.11 python3; do
  python=$(command -v "$name") || continue
  # Apple's own is too old, and to run it may bring up an offer of the developer tools.
  [ "$python" = /usr/bin/python3 ] && continue
  "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
  "$python" course.py "$@" || fail ""
  exit 0
done

fail "The course needs Python 3.11 or later, and none was found." \
  "Get Python 3.14 from https://www.python.org/downloads/" \
  "Install it, and double-click this file again."
