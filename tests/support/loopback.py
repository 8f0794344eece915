"""Keeps a harness on loopback. Usage, for a whole process: loopback.py MODULE ARGUMENT..."""

import runpy
import socket
import sys

_resolve = socket.getaddrinfo
refused = []  # harnesses swallow connection errors, so the attempts are kept


def getaddrinfo(host, *arguments, **options):
    if host not in ("127.0.0.1", b"127.0.0.1", "localhost", None):
        refused.append(host)
        raise socket.gaierror(f"tests may not reach {host}")
    return _resolve(host, *arguments, **options)


if __name__ == "__main__":
    socket.getaddrinfo = getaddrinfo
    del sys.argv[0], sys.path[0]
    try:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    finally:
        assert not refused, refused
