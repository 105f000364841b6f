//! A thread for each connection. It works only when asked, and ends when its page goes.

use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, thread};

use boardbox_workbench::{LONGEST_MESSAGE, Session};
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use super::assets::{self, Asset};
use super::http::{Request, refuse, respond, start_report};
use super::watched::Watched;

/// Each file of `web/page` and of the guides, under its address.
const PAGE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// A tab has one session for its machine, and another while the solver is on.
static SESSIONS: Seats = Seats::new(16);
static BUILDS: Seats = Seats::new(1);
static CONNECTIONS: Seats = Seats::new(128);

/// A limit on how many of something there are at once.
struct Seats {
    free: AtomicUsize,
}

struct Seat(&'static Seats);

impl Seats {
    const fn new(count: usize) -> Self {
        let free = AtomicUsize::new(count);
        Self { free }
    }

    fn take(&'static self) -> Option<Seat> {
        let one_less = |free: usize| free.checked_sub(1);
        let taken = (self.free).fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_less);
        taken.ok().map(|_| Seat(self))
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.free.fetch_add(1, Ordering::Relaxed);
    }
}

pub(super) fn serve(listener: &TcpListener, port: u16, watched: Option<Watched>) -> ! {
    let watched = watched.map(Arc::new);
    loop {
        let Ok((stream, _)) = listener.accept() else {
            // Out of file handles, most likely: some have to be closed first.
            thread::sleep(Duration::from_millis(50));
            continue;
        };
        if let Some(seat) = CONNECTIONS.take() {
            let watched = watched.clone();
            // An error concerns this connection alone, which is then closed.
            let _ = thread::Builder::new().spawn(move || {
                let _seat = seat;
                attend(stream, port, watched.as_deref())
            });
        }
    }
}

fn attend(stream: TcpStream, port: u16, watched: Option<&Watched>) -> io::Result<()> {
    let request = match Request::read(&stream) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            return refuse(&stream, "400 Bad Request", "not an HTTP request");
        }
        request => request?,
    };
    if !is_from_own_page(&request) {
        let cause = format!("the workbench answers only its own page: http://127.0.0.1:{port}/");
        return refuse(&stream, "403 Forbidden", &cause);
    }
    match (request.method.as_str(), assets::find(&request.path)) {
        ("GET", Some(asset)) => return send(&stream, &asset, &request.path),
        ("POST", Some(asset)) => return build(&stream, &asset, &request),
        ("GET", None) => {}
        _ => return refuse(&stream, "405 Method Not Allowed", "only GET is served here"),
    }
    let path = match request.path.as_str() {
        "/session" => return upgrade(stream, &request),
        "/assets.json" => {
            let list = assets::list().to_string();
            return respond(&stream, "200 OK", &request.path, list.as_bytes());
        }
        "/watched.json" => {
            let news = watched.map(Watched::describe).unwrap_or_default();
            let news = news.to_string();
            return respond(&stream, "200 OK", &request.path, news.as_bytes());
        }
        "/watched.bin" if let Some(watched) = watched => {
            let file = watched.contents().clone();
            return respond(&stream, "200 OK", &request.path, &file);
        }
        "/" => "/index.html",
        path => path,
    };
    match PAGE.iter().find(|(address, _)| *address == path) {
        Some((name, body)) => respond(&stream, "200 OK", name, body),
        None => refuse(&stream, "404 Not Found", "no such file"),
    }
}

fn send(stream: &TcpStream, asset: &Asset, name: &str) -> io::Result<()> {
    match asset.file().map(fs::read) {
        Some(Ok(body)) => respond(stream, "200 OK", name, &body),
        _ => refuse(stream, "404 Not Found", "that file has not been built"),
    }
}

fn build(stream: &TcpStream, asset: &Asset, request: &Request) -> io::Result<()> {
    // As with a session: only the Origin shows that it is our own page that asks.
    if request.header("origin").is_none() {
        let cause = "a build is asked for with an Origin";
        return refuse(stream, "400 Bad Request", cause);
    }
    let Some(checkout) = asset.checkout() else {
        let cause = "only a checkout of the source can build it";
        return refuse(stream, "409 Conflict", cause);
    };
    let Some(_seat) = BUILDS.take() else {
        let cause = "Another build is running. Wait until it has ended.";
        return refuse(stream, "503 Service Unavailable", cause);
    };
    start_report(stream)?;
    asset.build(checkout, stream)
}

/// Another site can aim its own name at this computer, or call it from a script.
/// The port is not compared, so that the workbench can be reached through a tunnel.
fn is_from_own_page(request: &Request) -> bool {
    let host = request.header("host").unwrap_or_default();
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let same_origin = |origin: &str| origin.strip_prefix("http://") == Some(host);
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && request.header("origin").is_none_or(same_origin)
}

fn upgrade(mut stream: TcpStream, request: &Request) -> io::Result<()> {
    let (Some(key), Some(_)) = (
        request.header("sec-websocket-key"),
        request.header("origin"),
    ) else {
        let cause = "a session is a WebSocket, opened with an Origin";
        return refuse(&stream, "400 Bad Request", cause);
    };
    let head = format!(
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        derive_accept_key(key.as_bytes())
    );
    let seat = SESSIONS.take();
    stream.write_all(head.as_bytes())?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default()
        .max_message_size(Some(LONGEST_MESSAGE))
        .max_frame_size(Some(LONGEST_MESSAGE));
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, Some(config));
    // A page cannot read why a WebSocket was refused, but it can read why one was closed.
    let (code, reason) = match seat {
        Some(_seat) => converse(&mut socket)?,
        None => (
            CloseCode::Again,
            "Too many machines are open. Close another tab of the workbench.",
        ),
    };
    let reason = reason.into();
    let _ = socket.close(Some(CloseFrame { code, reason }));
    // Hanging up with a message unread could lose the reason on its way.
    socket.get_ref().shutdown(std::net::Shutdown::Write)?;
    (socket.get_ref()).set_read_timeout(Some(Duration::from_secs(1)))?;
    let mut rest = io::Read::take(socket.get_ref(), 1 << 20);
    io::copy(&mut rest, &mut io::sink()).map(drop)
}

/// Answers messages until there is a reason to close.
fn converse(socket: &mut WebSocket<TcpStream>) -> io::Result<(CloseCode, &'static str)> {
    // A paused page says nothing for as long as it likes.
    socket.get_ref().set_read_timeout(None)?;
    let mut session = Session::new();
    loop {
        let answer = match socket.read() {
            Ok(Message::Text(message)) => session.answer(&message),
            Ok(Message::Binary(_)) => return Ok((CloseCode::Unsupported, "Messages are text.")),
            Ok(_) => continue,
            Err(Error::Capacity(_)) => return Ok((CloseCode::Size, "A message was too long.")),
            Err(error) => return Err(io::Error::other(error)),
        };
        (socket.send(Message::text(answer))).map_err(io::Error::other)?;
    }
}
