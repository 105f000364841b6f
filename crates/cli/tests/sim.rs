//! The server of `boardbox sim`. The page itself is tested in a browser, from `web/tests`.

#[path = "../../workbench/tests/programs/mod.rs"]
mod programs;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

struct Server {
    child: Child,
    url: String,
    host: String,
}

fn boardbox(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardbox"));
    command.args(arguments);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

impl Server {
    fn start() -> Self {
        Self::with(&["sim", "--no-open", "--port", "0"])
    }

    fn with(arguments: &[&str]) -> Self {
        Self::of(boardbox(arguments))
    }

    fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let url = lines.next().unwrap().unwrap();
        let host = url.split('/').nth(2).unwrap().into();
        Self { child, url, host }
    }

    /// The whole response to a request with these lines.
    fn ask(&self, lines: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        (stream.write_all(format!("{lines}\r\n\r\n").as_bytes())).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn session(&self) -> WebSocket<TcpStream> {
        let address = format!("ws://{}/session", self.host);
        let mut request = address.into_client_request().unwrap();
        let origin = format!("http://{}", self.host).parse().unwrap();
        request.headers_mut().insert("origin", origin);
        let stream = TcpStream::connect(&self.host).unwrap();
        tungstenite::client(request, stream).unwrap().0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// The answer, or the reason why the session was closed.
fn say(session: &mut WebSocket<TcpStream>, message: &str) -> String {
    session.send(Message::text(message)).unwrap();
    session.read().unwrap().into_text().unwrap().to_string()
}

#[test]
fn it_serves_its_own_page_and_nothing_else() {
    let server = Server::start();
    let own = format!("Host: {}", server.host);
    let socket = format!("GET /session HTTP/1.1\r\n{own}\r\nSec-WebSocket-Key: AAAA");
    for (request, status) in [
        (format!("GET /?from=mail HTTP/1.1\r\n{own}"), "200"),
        (
            "GET /js/main.js HTTP/1.1\r\nHost: localhost:80".into(),
            "200",
        ),
        (format!("GET /guides/index.html HTTP/1.1\r\n{own}"), "200"),
        (format!("GET /../package.json HTTP/1.1\r\n{own}"), "404"),
        (format!("POST / HTTP/1.1\r\n{own}"), "405"),
        ("GET / HTTP/1.1\r\nHost: localhost.example".into(), "403"),
        ("GET / HTTP/1.1".into(), "403"),
        (format!("{socket}\r\nOrigin: http://other.example"), "403"),
        (format!("{socket}\r\nOrigin: http://127.0.0.1:1"), "403"),
        (socket.clone(), "400"),
        ("hello".into(), "400"),
    ] {
        let response = server.ask(&request);
        assert_eq!(response.split(' ').nth(1), Some(status), "{request}");
    }
}

#[test]
fn each_session_has_its_own_machine_within_the_limits() {
    let server = Server::start();
    let mut sessions: Vec<_> = (0..16).map(|_| server.session()).collect();
    let (open, tick) = (
        r#"{"type":"open","machine":"connect4-robot"}"#,
        r#"{"type":"tick","ms":1}"#,
    );
    assert!(say(&mut sessions[0], open).contains("frame"));
    assert!(say(&mut sessions[1], tick).contains("no machine is open"));
    assert!(say(&mut server.session(), tick).contains("Too many machines"));

    assert!(say(&mut sessions[1], &" ".repeat(20_000)).contains("too long"));
    assert!(say(&mut server.session(), open).contains("frame"));
    assert!(say(&mut sessions[0], tick).contains("frame"));
}

/// Only here does the lack of a display keep a browser from opening.
#[cfg(target_os = "linux")]
#[test]
fn a_busy_default_port_gives_way_to_a_free_one() {
    let (bare, named) = (Server::with(&[]), Server::with(&["sim", "CONNECT4-ROBOT"]));
    assert!(bare.host.starts_with("127.0.0.1:") && bare.host != named.host);
    assert!(named.url.ends_with("/#machine=connect4-robot"));
}

#[test]
fn a_busy_port_or_an_unknown_machine_is_an_error() {
    let server = Server::start();
    let port = server.url.split([':', '/']).nth(4).unwrap();
    for (argument, status, cause) in [("connect4-robot", 1, port), ("chess", 2, "no machine")] {
        let mut command = boardbox(&["sim", "--no-open", "--port", port, argument]);
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

#[test]
fn a_watched_file_is_taken_again_only_when_it_can_run() {
    use programs::{FOR_EVER, for_mega, for_uno, greeter};

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("blink.hex");
    let path = file.to_str().unwrap();
    let arguments = [
        "sim",
        "connect4-robot",
        "--port",
        "0",
        "--no-open",
        "--image",
        path,
    ];
    let (first, second) = (for_mega(&greeter("one")), for_mega(&greeter("two")));
    std::fs::write(&file, &first[..100]).unwrap();
    let refused = boardbox(&arguments).output().unwrap();
    assert!(refused.status.code() == Some(1) && refused.stdout.is_empty());

    std::fs::write(&file, &first).unwrap();
    let server = Server::with(&arguments);
    assert!(server.url.ends_with("robot&board=mega&view=inside"));
    let get = |path: &str| {
        let response = server.ask(&format!("GET /{path} HTTP/1.1\r\nHost: {}", server.host));
        response.split_once("\r\n\r\n").unwrap().1.to_owned()
    };
    let look = || serde_json::from_str::<serde_json::Value>(&get("watched.json")).unwrap();
    let before = look();
    assert!(before["name"] == "blink.hex" && before["trouble"].is_null());

    for unfit in [Some(&second[..100]), Some(&for_uno(&[FOR_EVER])), None] {
        match unfit {
            Some(contents) => std::fs::write(&file, contents).unwrap(),
            None => std::fs::remove_file(&file).unwrap(),
        }
        let now = look();
        assert!(now["trouble"].is_string() && now["version"] == before["version"]);
        assert_eq!(get("watched.bin"), first);
    }
    std::fs::write(&file, &second).unwrap();
    let after = look();
    assert!(after["trouble"].is_null() && after["version"] != before["version"]);
    assert_eq!(get("watched.bin"), second);
}

/// Images and libraries. The program is copied out of this checkout, and a script stands in for cargo.
#[cfg(unix)]
mod assets {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use serde_json::{Value, json};
    use tempfile::TempDir;

    use super::*;

    const IMAGE: &str = "firmware/pixel-tictactoe-uno.hex";
    const LIBRARY: &str = "lib/esptool.js";
    const CHECKOUT: &str = "crates/cli/web/package.json";
    /// It goes on once there is a file `go`, and builds no library.
    const CARGO: &str = r#"#!/bin/sh
echo "$@" | tee -a calls >&2
until [ -e go ]; do sleep 0.02; done
[ "$2" = firmware ] && mkdir -p target/firmware && echo built > "target/firmware/$3-$5.hex""#;

    /// Serves from a folder with these files, each of which holds its own name.
    fn serve(files: &[&str]) -> (TempDir, Server) {
        let folder = tempfile::tempdir().unwrap();
        for name in files {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, name).unwrap();
        }
        let cargo = folder.path().join("cargo");
        fs::write(&cargo, CARGO).unwrap();
        fs::set_permissions(cargo, fs::Permissions::from_mode(0o755)).unwrap();
        // A copy that we wrote ourselves could still be open in another test's child, and not start.
        let program = folder.path().join("boardbox");
        let mut copy = Command::new("cp");
        copy.arg(env!("CARGO_BIN_EXE_boardbox")).arg(&program);
        assert!(copy.status().unwrap().success());

        let mut command = Command::new(program);
        command.args(["sim", "--no-open", "--port", "0"]);
        command.env("PATH", format!("{}:/usr/bin:/bin", folder.path().display()));
        command.current_dir(&folder);
        (folder, Server::of(command))
    }

    fn request(server: &Server, method: &str, path: &str) -> String {
        let host = &server.host;
        format!("{method} /{path} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}")
    }

    /// The status and the body.
    fn ask(server: &Server, method: &str, path: &str) -> (u16, String) {
        let response = server.ask(&request(server, method, path));
        let body = response.split_once("\r\n\r\n").unwrap().1;
        (response[9..12].parse().unwrap(), body.into())
    }

    fn assert_listed(server: &Server, path: &str, present: bool, buildable: bool) {
        let list: Value = serde_json::from_str(&ask(server, "GET", "assets.json").1).unwrap();
        let expected = json!({ "present": present, "buildable": buildable });
        assert_eq!(list[path], expected);
    }

    #[test]
    fn a_bundle_serves_those_beside_the_program_and_no_other_file() {
        let (_folder, server) = serve(&[IMAGE, "site/lib/esptool.js", "firmware/notes.hex"]);
        assert_listed(&server, IMAGE, true, false);
        assert_eq!(ask(&server, "GET", IMAGE), (200, IMAGE.into()));
        assert_eq!(ask(&server, "GET", LIBRARY).1, "site/lib/esptool.js");
        for path in ["firmware/notes.hex", "firmware/../cargo"] {
            assert_eq!(ask(&server, "GET", path).0, 404);
        }
    }

    #[test]
    fn an_installed_program_has_none_and_builds_none() {
        let (_folder, server) = serve(&[]);
        assert_listed(&server, IMAGE, false, false);
        assert_eq!(ask(&server, "GET", IMAGE).0, 404);
        assert_eq!(ask(&server, "POST", IMAGE).0, 409);
    }

    #[test]
    fn a_checkout_builds_one_at_a_time_with_progress() {
        let (folder, server) = serve(&[CHECKOUT]);
        assert_listed(&server, IMAGE, false, true);
        let mut stream = TcpStream::connect(&server.host).unwrap();
        write!(stream, "{}\r\n\r\n", request(&server, "POST", IMAGE)).unwrap();
        let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
        let progress = lines.find(|line| line.starts_with('>')).unwrap();
        let second = ask(&server, "POST", LIBRARY).0;
        fs::write(folder.path().join("go"), "").unwrap();
        assert_eq!(progress, "> xtask firmware pixel-tictactoe --board uno");
        assert_eq!(second, 503);
        assert_eq!(lines.collect::<Vec<_>>(), ["done"]);

        assert_listed(&server, IMAGE, true, true);
        assert_eq!(ask(&server, "GET", IMAGE).1, "built\n");
        let report = ask(&server, "POST", LIBRARY).1;
        assert_eq!(report, "> xtask libraries\nfailed\n");
    }

    #[test]
    fn only_its_own_page_starts_a_build() {
        let (folder, server) = serve(&[CHECKOUT, "go"]);
        let post = format!("POST /{IMAGE} HTTP/1.1\r\nHost: {}", server.host);
        let renamed = post.replace("127.0.0.1", "other.example");
        for (request, status) in [
            (post.clone(), "400"),
            (format!("{post}\r\nOrigin: http://other.example"), "403"),
            (format!("{post}\r\nOrigin: null"), "403"),
            (renamed, "403"),
            (request(&server, "POST", "firmware/--help"), "405"),
            (request(&server, "GET", IMAGE), "404"),
        ] {
            assert_eq!(&server.ask(&request)[9..12], status, "{request}");
        }
        assert!(!folder.path().join("calls").exists());
    }
}
