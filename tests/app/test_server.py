import socket


def test_a_busy_port_is_refused_with_a_remedy(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, said = command("--port", port, "--no-browser")
    assert status == 2 and f"Port {port}" in said and "--port" in said
